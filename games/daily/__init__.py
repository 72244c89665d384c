"""The daily puzzle: one answer for everyone, and one game each."""
