"""Regenerates the duel's book: `python -m games.engine.duel`."""

import argparse
import time

from games.engine.duel.book import PATH
from games.engine.duel.writing import write


def main() -> None:
    argparse.ArgumentParser(prog="python -m games.engine.duel", description=__doc__).parse_args()
    started = time.monotonic()
    write(PATH)
    print(f"{PATH.name}: {PATH.stat().st_size:,} bytes ({time.monotonic() - started:.0f} s)")


if __name__ == "__main__":
    main()
