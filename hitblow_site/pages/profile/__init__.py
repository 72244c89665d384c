"""A player's record: an account's public profile, and a guest's own page of progress."""
