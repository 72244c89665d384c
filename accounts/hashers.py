import os

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from hitblow_site.base.web.slow_work import SlowPool

HASHING = SlowPool("hashing", threads=max(1, (os.cpu_count() or 1) // 2), backlog=100)
"""Half of the cores, which leaves the others to the games."""


class PooledHasher(PBKDF2PasswordHasher):
    """Django's own hash, computed on the hashing threads. Checking a password hashes it too."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return HASHING.run(super().encode, password, salt, iterations)
