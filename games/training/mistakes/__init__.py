"""Your own mistakes: a position from a finished game is tried again, until it is answered well."""
