"""Python's defaults suit a script. A server with thousands of sockets needs others."""

import gc
import sys
from contextlib import suppress

MAX_OPEN_FILES = 65_536


def tune_for_serving() -> None:
    """Call it once the application is loaded."""
    # A collection stops every socket, for a time that grows with the objects that it must visit.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    # A guess gives up the GIL at each query, and by default waits up to 5 ms each time for a page or a job.
    sys.setswitchinterval(0.0005)
    _allow_more_open_files()


def _allow_more_open_files() -> None:
    """Each socket is one, and a shell's usual limit of 1,024 is only 256 matches."""
    with suppress(ImportError, ValueError, OSError):  # macOS may refuse, and Windows' 512 cannot be raised
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_OPEN_FILES if most == resource.RLIM_INFINITY else min(most, MAX_OPEN_FILES)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
