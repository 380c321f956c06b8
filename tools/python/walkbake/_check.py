from __future__ import annotations

import io
import os
from typing import Any, cast

import numpy as np

from ._error import Error
from ._map import Map
from ._pixels import Pixels, solid_of
from ._program import File, file_name, run
from ._values import Point


class Finding(dict[str, Any]):
    """A finding with all its keys, as in the program's report. Those that every rule has are attributes too."""

    def __init__(self, keys: dict[str, Any]) -> None:
        super().__init__(keys)
        self.rule: str = keys["rule"]
        self.severity: str = keys["severity"]
        self.message: str = keys["message"]
        self.map: str = keys["map"]
        self.file: str = keys["file"]
        self.line: int | None = keys.get("line")
        self.at = cast(Point, tuple(keys["at"]))


class Report:
    """It is true just if the check passed, and prints as the program's words: a test may `assert` it."""

    def __init__(self, json: dict[str, Any], words: str) -> None:
        self.ok: bool = json["ok"]
        self.findings = [Finding(finding) for finding in json["findings"]]
        self.json = json
        self._words = words

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self._words or "<walkbake.Report: no findings>"


def check(*maps: File | Pixels, **options: object) -> Report:
    """`walkbake check`, on files or on one array of what is solid.

    Each option is one of the command's flags: `strict=True`, `body=(24, 32)`, `from_=(40, 40)`, `to=["key", "exit"]`.
    """
    if len(maps) == 1 and not isinstance(maps[0], (str, os.PathLike)):
        if isinstance(maps[0], Map):
            raise Error("a Map holds no rules to check; give its file, or its .solid with from_= and to=")
        array = io.BytesIO()
        np.save(array, solid_of(maps[0]))
        outcome = run("check", ["-"], options, array.getvalue())
    else:
        outcome = run("check", [file_name(file) for file in maps], options)
    return Report(outcome.reports[0], outcome.words)
