from enum import StrEnum


class Fault(StrEnum):
    """Every reason for which the engine turns a move down. The values are the API's refusal codes."""

    WRONG_LENGTH = "wrong_length"
    UNKNOWN_SYMBOL = "unknown_symbol"
    REPEATED_SYMBOL = "repeated_symbol"
    STALE_TURN = "stale_turn"
    NOT_YOUR_TURN = "not_your_turn"
    GAME_OVER = "game_over"
    SECRETS_PENDING = "secrets_pending"
    SECRET_ALREADY_SET = "secret_already_set"
    NO_SECRET = "no_secret"


class IllegalMove(ValueError):
    """`culprit` is the symbol to blame or, for a wrong length, the whole code."""

    def __init__(self, code: Fault, culprit: str = "") -> None:
        super().__init__(code, culprit)
        self.code = code
        self.culprit = culprit

    def __str__(self) -> str:
        cause = self.code.replace("_", " ")
        return f"{cause}: {self.culprit!r}" if self.culprit else cause
