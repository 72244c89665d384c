"""Puzzles: a few scored rows leave one answer. They come with steps, a rating and a link to share."""
