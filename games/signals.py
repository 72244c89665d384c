from django.dispatch import Signal

game_ended = Signal()
"""Sent exactly once, with `game`, inside the transaction that ends it.

A receiver that changes the game or its `seated` saves those same objects: the snapshot is built from them.
"""

games_ended = Signal()
"""Sent after that, with `games`: all that the transaction has ended. A receiver can then serve them in one query."""

game_analysed = Signal()
"""Sent with `game` and its `review`, inside the transaction that stores its analyses. It may be sent again."""

handing_over = Signal()
"""Sent with `guest` and `user` before a guest's seats pass to an account, while the two can be told apart."""

emptying_seats = Signal()
"""Sent with `seats`, a queryset, before they lose their erased player. Their games stay, for the other players."""
