"""Regenerates the opening books: `python -m games.engine.solver.book [name ...]`."""

import argparse
import time

from games.engine.solver.book import path_of
from games.engine.solver.book.writing import RECIPES, write


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.engine.solver.book", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help=f"{', '.join(RECIPES)} (default: all)")
    names = parser.parse_args().names or list(RECIPES)
    if unknown := [name for name in names if name not in RECIPES]:
        parser.error(f"no such book: {', '.join(unknown)}")
    for name in names:
        started = time.monotonic()
        text = write(RECIPES[name])
        path_of(RECIPES[name].rules).write_text(text, "ascii")
        print(f"{name}: {text.splitlines()[0]} ({time.monotonic() - started:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
