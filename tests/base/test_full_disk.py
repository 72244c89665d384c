"""/readyz on SQLite when writes fail. tests/cluster/test_faults.py does the same to PostgreSQL."""

import psutil
import requests

from tests.support.server import Server
from tests.support.waiting import until


def test_a_process_that_can_write_nothing_is_not_ready_until_it_can_again(tmp_path):
    def report():
        response = requests.get(f"{site.url}/readyz", timeout=20)
        return response.status_code, response.json()["database"]

    with Server({"DISK_FAILURE_MEMORY": 1}, DATABASE_URL=f"sqlite:///{tmp_path}/site.sqlite3") as site:
        assert report() == (200, "ok")
        process = psutil.Process(site.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        until(lambda: report() == (503, "unwritable"))  # with no visitor: the heartbeat finds out
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        until(lambda: report() == (200, "ok"))
