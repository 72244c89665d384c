from tests.accounts.conftest import mailbox

__all__ = ["mailbox"]
