"""Failures that a user can understand and mend. Each has the stable code of the JSON contract."""

from collections.abc import Sequence


class WordbridgeError(Exception):
    """The message is written for the user, and names the cause."""

    code = "internal"


class BadInput(WordbridgeError):
    code = "bad_input"


class TooLong(WordbridgeError):
    code = "too_long"


class Refused(WordbridgeError):
    code = "refused"


class NotFound(WordbridgeError):
    code = "not_found"


class Forbidden(WordbridgeError):
    code = "forbidden"


class Unavailable(WordbridgeError):
    """Nothing is wrong with the request, but it cannot be served now."""

    code = "unavailable"


class SetupFailed(WordbridgeError):
    code = "setup_failed"


class UnknownWord(WordbridgeError):
    code = "unknown_word"

    def __init__(self, word: str, suggestions: Sequence[str] = ()) -> None:
        self.word = word
        self.suggestions = tuple(suggestions)
        quoted = " or ".join(f"“{suggestion}”" for suggestion in suggestions)
        hint = f"Did you mean {quoted}?" if suggestions else "Try a more common English word."
        super().__init__(f"I don't know “{word}”. {hint}")
