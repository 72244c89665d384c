from django.dispatch import Signal

waits_ended = Signal()
"""Sent once for a batch of players who leave the queue, inside its transaction. It names none of them.

`matched` holds how long each waited who has an opponent, and `given_up` how many cancelled or went away.
"""
