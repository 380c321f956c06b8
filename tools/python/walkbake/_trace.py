"""A walk as a trace, which `walkbake replay` and `check` play again."""

from __future__ import annotations

import copy
import json
from typing import Any

from ._values import Point

Step = dict[str, Any]


class Recording:
    """Each run of frames with the same input is one step, and is followed by what it led to."""

    def __init__(self, actor: dict[str, Any]) -> None:
        self._actor = actor
        self._script: list[Step] = []
        self._run: Step | None = None  #: The input of the run that the script ends with, if it may go on.

    def add(self, *steps: Step) -> None:
        """Steps that take no time."""
        self._script += steps
        self._run = None

    def add_frame(self, step: Step, position: Point, is_whole: bool = False) -> None:
        """A step that `is_whole` would mean something else if it lasted longer."""
        if step is not self._run and step != self._run:
            self._script += [{**step, "frames": 0}, {}]
        self._script[-2]["frames"] += 1
        self._script[-1] = {"expect": {"at": list(position)}}
        self._run = None if is_whole else step

    def add_link(self, number: int, landing: str, has_fired: bool) -> None:
        if has_fired:
            self._script.pop()  # A replay is through the link by the end of that frame.
        self.add({"take": number + 1}, {"expect": {"at": landing}})

    def start_run(self) -> None:
        self._run = None

    def trace(self) -> dict[str, Any]:
        return copy.deepcopy({"schema": 1, **self._actor, "script": self._script})

    def text(self) -> str:
        """With a line for each step, by which a failure names it."""
        head = json.dumps({"schema": 1, **self._actor})[:-1]
        return head + ', "script": [\n' + ",\n".join("  " + json.dumps(step) for step in self._script) + "\n]}\n"
