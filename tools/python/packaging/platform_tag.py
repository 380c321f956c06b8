"""The systems that a wheel runs on, read from its binaries, so that the tag promises no more than they keep."""

from __future__ import annotations

import os
import re
import struct
import subprocess
from pathlib import Path

# What every manylinux system has (PEP 600), less libstdc++, of which a process may have loaded an older one.
_SYSTEM_LIBRARY = re.compile(r"(libc|libm|libgcc_s|libpthread|libdl|librt|ld-linux[-\w]*)\.so\.\d")


def _output(*command: object) -> str:
    return subprocess.check_output([*map(str, command)], text=True, env={**os.environ, "LC_ALL": "C"})


def _newest(pattern: str, text: str, oldest: tuple[int, int]) -> tuple[int, int]:
    return max([oldest, *((int(major), int(minor)) for major, minor in re.findall(pattern, text))])


def _linux(program: Path, library: Path) -> str:
    (code,) = struct.unpack_from("<H", library.read_bytes(), 18)
    machine = {62: "x86_64", 183: "aarch64"}.get(code) or os.uname().machine
    needs = _output("readelf", "--dynamic", "--version-info", "--wide", program, library)
    libraries = re.findall(r"\(NEEDED\).*\[(.*)\]", needs)
    if not all(map(_SYSTEM_LIBRARY.fullmatch, libraries)):
        return f"linux_{machine}"  # Only for a machine like the one that built it.
    major, minor = _newest(r"GLIBC_(\d+)\.(\d+)", needs, (2, 36 if "GLIBC_ABI_" in needs else 17))
    return f"manylinux_{major}_{minor}_{machine}"


def _macos(program: Path, library: Path) -> str:
    major, minor = _newest(r"minos (\d+)\.(\d+)", _output("otool", "-l", program, library), (11, 0))
    machines = _output("lipo", "-archs", library).split()
    # pip knows only the major versions.
    return f"macosx_{major + (minor > 0)}_0_{machines[0] if len(machines) == 1 else 'universal2'}"


def _windows(program: Path, library: Path) -> str:
    content = library.read_bytes()
    (header,) = struct.unpack_from("<I", content, 0x3C)
    (code,) = struct.unpack_from("<H", content, header + 4)
    return {0x8664: "win_amd64", 0xAA64: "win_arm64", 0x14C: "win32"}[code]


def platform_tag(program: Path, library: Path) -> str:
    return {".so": _linux, ".dylib": _macos, ".dll": _windows}[library.suffix](program, library)
