"""Runs the program, which reads every file that is not baked yet."""

from __future__ import annotations

import json
import os
import re
import subprocess
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, Union

import numpy as np

from _walkbake_command import PROGRAM

from ._error import Error, Problem
from ._values import refusal

File = Union[str, "os.PathLike[str]"]

# A message begins with its place: a file and perhaps a line, or else a flag or the program's name.
_MESSAGE = re.compile(r"^(?:(?:-\S+|walkbake[a-z ]*)|(\S.*?)(?::([0-9]+))?): (.*)", re.MULTILINE)


class Outcome(NamedTuple):
    reports: list[dict[str, Any]]
    words: str  #: What it says to people.


class Baked(NamedTuple):
    name: str
    content: bytes  #: Of its .wbk.
    file: str | None = None  #: Where the user keeps that.


def file_name(file: object) -> str:
    name = os.fsdecode(file) if isinstance(file, (str, os.PathLike)) else "\0"
    if "\0" in name:
        raise refusal("a map", "the name of a file or folder", file)
    return name


def _values_of(name: str, value: Any) -> list[str]:
    if isinstance(value, (str, os.PathLike, Real)):
        return [str(value) if isinstance(value, Real) else file_name(value)]
    if isinstance(value, Mapping):
        return [f"{key}={each}" for key, item in value.items() for each in _values_of(name, item)]
    if not hasattr(value, "__len__"):
        raise refusal(name, "text, a number, a pair or a list", value)
    if all(isinstance(item, Real) for item in value):
        return [("x" if name == "body" else ",").join(map(str, value))] if len(value) > 0 else []
    return [each for item in value for each in _values_of(name, item)]


def _flags_of(options: Mapping[str, object]) -> list[str]:
    flags = []
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        if flag in ("--report", "--help"):
            raise Error(f"{flag} is only for the command line; the call returns the report")
        if isinstance(value, (bool, np.bool_)):
            flags += [flag] if value else []
        elif value is not None:
            flags += [f"{flag}={each}" for each in _values_of(name, value)]
    return flags


def _problems_in(outcome: Outcome) -> list[Problem]:
    stated = [fault for report in outcome.reports for fault in report.get("bad_input", ())]
    if stated:
        return [Problem(fault["message"], fault["file"], fault["line"], fault["column"]) for fault in stated]
    # It stopped at the fault, and so wrote no report.
    return [
        Problem(message, file or None, int(line) if line else None)
        for file, line, message in _MESSAGE.findall(outcome.words)[-1:]
    ]


def run(command: str, maps: Sequence[str], options: Mapping[str, object], given: bytes = b"") -> Outcome:
    """`given` is its standard input. Raises unless it comes to a verdict."""
    # Annotations would come between the reports, and a test's findings may well be meant.
    environment = {name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"}
    done = subprocess.run(
        [PROGRAM, command, *_flags_of(options), "--", *maps],
        input=given,
        capture_output=True,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    reports = [json.loads(line) for line in done.stdout.splitlines() if line.startswith(b"{")]
    outcome = Outcome(reports, done.stderr.decode(errors="replace").rstrip())
    if done.returncode not in (0, 1):
        # A check goes on to count its findings, and "0 errors" is no part of an exception.
        words = outcome.words.rpartition("\n")[0] if command == "check" and reports else outcome.words
        words = words or f"walkbake {command} ended with status {done.returncode}"
        raise Error(words, "bad_input", _problems_in(outcome))
    return outcome


def _read(file: str) -> bytes:
    try:
        return Path(file).read_bytes()
    except OSError as error:
        message = f"cannot be read: {str(error.strerror).lower()}; check the path"
        raise Error(f"{file}: {message}", "bad_input", [Problem(message, file)]) from None


def bake(files: Sequence[object], options: Mapping[str, object]) -> list[Baked]:
    """Each map that those files mean, in the program's order."""
    names = [file_name(file) for file in files]
    if "output" in options:
        raise Error("output is only for the command line; the call returns the map")
    if names and not options and all(name.lower().endswith(".wbk") for name in names):
        return [Baked(Path(name).stem, _read(name), name) for name in names]
    with tempfile.TemporaryDirectory() as folder:
        outcome = run("bake", names, {**options, "output": os.path.join(folder, "{name}.wbk")})
        for line in outcome.words.splitlines():
            if "warning: " in line:
                warnings.warn(line, stacklevel=3)
        made = [
            Baked(file.relative_to(folder).with_suffix("").as_posix(), file.read_bytes())
            for file in Path(folder).rglob("*.wbk")
        ]
    order = {report.get("name"): number for number, report in enumerate(outcome.reports)}
    return sorted(made, key=lambda baked: (order.get(baked.name, len(order)), baked.name))
