"""How the apps above hear of accounts. Each is sent inside the transaction, with the argument `user`."""

from django.dispatch import Signal

guest_claimed = Signal()
"""`user` is who played under the token `guest`."""

account_closed = Signal()
"""`user` is about to be deleted."""
