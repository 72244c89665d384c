import math
import unicodedata
from dataclasses import dataclass, replace
from random import Random

from games.engine.faults import Fault, IllegalMove

COLORS = "123456"
DIGITS = "0123456789"
LEVELS = range(1, len(DIGITS) + 1)

LONGEST_TYPED = 200
SEPARATORS = ",，、､.．。｡・･·‧/／:：;；_＿|｜~～−ーｰ─━"
"""What keyboards and IMEs put between digits, besides spaces and Unicode's dashes. board/keyboard.js has the same."""


@dataclass(frozen=True, slots=True)
class Rules:
    """What a code looks like, and how many guesses the board holds."""

    symbols: str
    length: int
    repeats: bool
    limit: int

    @property
    def size(self) -> int:
        """The number of valid codes."""
        count = len(self.symbols)
        return int(count**self.length) if self.repeats else math.perm(count, self.length)

    def draw(self, random: Random) -> str:
        """A code, each one as likely as any other."""
        pick = random.choices if self.repeats else random.sample
        return "".join(pick(self.symbols, k=self.length))

    def parse(self, typed: str) -> str:
        """The code that `typed` spells, or an IllegalMove that says why it spells none."""
        code = plain_digits(typed)
        if len(code) != self.length:
            raise IllegalMove(Fault.WRONG_LENGTH, code)
        for symbol in code:
            if symbol not in self.symbols:
                raise IllegalMove(Fault.UNKNOWN_SYMBOL, symbol)
        for symbol in code:
            if not self.repeats and code.count(symbol) > 1:
                raise IllegalMove(Fault.REPEATED_SYMBOL, symbol)
        return code


CLASSIC = Rules(COLORS, length=4, repeats=False, limit=10)
REPEATS = replace(CLASSIC, repeats=True)
DUEL = replace(CLASSIC, limit=20)


def digits(level: int) -> Rules:
    """The 1A2B game with `level` different digits. Its limit only guards the server."""
    if type(level) is not int or level not in LEVELS:
        raise ValueError(f"level must be a whole number from 1 to 10, not {level!r}")
    return Rules(DIGITS, length=level, repeats=False, limit=500)


def plain_digits(typed: str) -> str:
    """`typed` with every script's digits in ASCII, and without spaces, dashes, separators and invisible marks.

    Text that is far too long to be a code comes back unread.
    """
    if len(typed) > LONGEST_TYPED:
        return typed
    return "".join(
        str(unicodedata.decimal(character, character))
        for character in typed
        if not (character.isspace() or character in SEPARATORS or unicodedata.category(character) in ("Cf", "Pd"))
    )
