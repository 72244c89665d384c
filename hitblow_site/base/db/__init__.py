"""Cheaper queries, for the few that every guess or every tick makes.

Building a query costs Python several times what running it does, and holds the GIL that the sockets need.
"""

from typing import Any

from django.db import InterfaceError, OperationalError

DATABASE_DOWN = (OperationalError, InterfaceError)
"""What a query raises when the database cannot be reached."""

SQL = tuple[str, list[Any]]
