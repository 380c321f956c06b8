from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Problem(NamedTuple):
    """One fault in an input file."""

    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None


class Error(Exception):
    """Input that walkbake refuses, in the program's own words.

    `code` is "bad_input" if the program refused it, and `problems` then lists each fault. Otherwise it is a status
    of the C API, such as "invalid_argument", "missing", "blocked" or "damaged".
    """

    __module__ = "walkbake"

    def __init__(self, message: str, code: str = "invalid_argument", problems: Sequence[Problem] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.problems = list(problems)
        self.file = problems[0].file if problems else None
        self.line = problems[0].line if problems else None
