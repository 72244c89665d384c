from django.db import connection


def release_connection() -> None:
    """Gives back this thread's connection before a long wait. The next query takes another."""
    if not connection.in_atomic_block:
        connection.close()
