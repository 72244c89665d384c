from accounts.models.connection import Connection
from accounts.models.relations import Block, Friendship, Report
from accounts.models.user import Theme, User, is_unconfirmed

__all__ = ["Block", "Connection", "Friendship", "Report", "Theme", "User", "is_unconfirmed"]
