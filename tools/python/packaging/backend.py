"""Builds the wheel, as a backend for pip (PEP 517) that needs only CMake, and so nothing from an index.

pip's --config-settings build-dir=FOLDER keeps the build there. CMAKE_ARGS in the environment adds to CMake's options.
As a script, `backend.py PREFIX FOLDER` packs an installed walkbake, such as an unpacked release, into FOLDER.
"""

from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from platform_tag import platform_tag

PYTHON = Path(__file__).resolve().parents[1]
ROOT = PYTHON.parents[1]
VERSION = re.findall(r"project\(walkbake VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
NAME = f"walkbake-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: walkbake
Version: {VERSION}
Summary: Walkability grids, paths, movement and level checks for 2D games
Classifier: Typing :: Typed
Requires-Python: >=3.9
Requires-Dist: numpy>=1.21
""".encode()
LIBRARIES = ("libwalkbake.so", "libwalkbake.dylib", "walkbake.dll")


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(prefix: Path, folder: Path) -> str:
    """The wheel has no time in it, so the same files give the same bytes."""
    (program,) = (file for file in (prefix / "bin").iterdir() if file.name in ("walkbake", "walkbake.exe"))
    (library,) = (file for name in LIBRARIES for file in prefix.rglob(name))
    tag = f"py3-none-{platform_tag(program, library)}"
    info = f"{NAME}.dist-info"
    binaries = {f"walkbake/{file.name}": file for file in (program, library)}
    sources = [*PYTHON.glob("*.py"), *PYTHON.glob("walkbake/*.py"), PYTHON / "walkbake/py.typed"]
    files = {
        **{file.relative_to(PYTHON).as_posix(): file for file in sorted(sources)},
        **binaries,
        **{f"{info}/licenses/{file.name}": file for file in sorted(prefix.rglob("licences/*"))},
    }
    contents = {
        **{name: file.read_bytes() for name, file in files.items()},
        f"{info}/METADATA": METADATA,
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: walkbake\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        f"{info}/entry_points.txt": b"[console_scripts]\nwalkbake = _walkbake_command:main\n",
    }
    record = "".join(_record_line(*item) for item in contents.items()) + f"{info}/RECORD,,\n"

    folder.mkdir(parents=True, exist_ok=True)
    wheel = f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(folder / wheel, "w") as archive:
        for name, content in {**contents, f"{info}/RECORD": record.encode()}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in binaries else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel


def _cmake(*arguments: object) -> None:
    if shutil.which("cmake") is None or subprocess.call(["cmake", *map(str, arguments)]) != 0:
        sys.exit(
            "walkbake could not be built. It needs CMake, a C++20 compiler and the libraries in "
            'tools/setup/packages.txt, which "make setup" in a checkout installs. A wheel of a release needs none.'
        )


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        build = Path((config_settings or {}).get("build-dir", scratch))
        options = [f"-DWALKBAKE_STATIC={sys.platform == 'linux'}", *shlex.split(os.environ.get("CMAKE_ARGS", ""))]
        _cmake("-S", ROOT, "-B", build, *options)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1
        _cmake("--build", build, "--config", "Release", "--target", "walkbake_installable", "--parallel", jobs)
        _cmake("--install", build, "--strip", "--prefix", build / "installed")
        return pack(build / "installed", Path(wheel_directory))


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    """Lets pip find out what is needed before it builds anything."""
    info = Path(metadata_directory, f"{NAME}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(METADATA)
    return info.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for file in tracked:
            archive.add(ROOT / file, f"{NAME}/{file}")
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA))
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    installed, destination = map(Path, sys.argv[1:])
    print(destination / pack(installed, destination))
