import shutil
import socket
from contextlib import contextmanager, suppress

import psutil
import pytest

_handed_out = set()


def need(*names, package, path=None):
    """The first of these programs that is installed, or a skip that says how to get one."""
    for name in names:
        if found := shutil.which(name) or (path and shutil.which(name, path=path)):
            return found
    return pytest.skip(f"{names[0]} is not installed. On Debian: apt-get install {package}")


def free_port():
    """Never the same twice, since a caller may draw several before it binds any."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        if port not in _handed_out:
            _handed_out.add(port)
            return port


@contextmanager
def frozen(process):
    """Stops a process that the test started, with its children, as a hung machine would."""
    family = [parent := psutil.Process(process.pid)]
    parent.suspend()
    try:
        for child in parent.children():
            with suppress(psutil.NoSuchProcess):
                child.suspend()
                family.append(child)
        yield family
    finally:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.resume()


def crash(process):
    """Kills a process that the test started and its children, all at one moment, as a power cut would."""
    with frozen(process) as family:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()
