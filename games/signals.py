from django.dispatch import Signal

game_ended = Signal()
"""Sent exactly once, with `game`, inside the transaction that ends it.

A receiver that changes the game or its `seated` saves those same objects: the snapshot is built from them.
"""
