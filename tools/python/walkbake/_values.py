"""Checks a caller's values on their way to the C API, and reads its lists."""

from __future__ import annotations

import difflib
import math
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import count, takewhile
from typing import Any, TypeVar, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import Error

Point = tuple[int, int]
Vector = tuple[float, float]
Place = Union[Iterable[float], str]
"""(x, y), where a fraction means the pixel that holds it, or the name of one of the map's points."""

T = TypeVar("T")
COORDINATE = 1 << 28


def refusal(name: str, wanted: str, value: object) -> Error:
    return Error(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def unknown(kind: str, name: object, known: Collection[str]) -> Error:
    close = difflib.get_close_matches(str(name), known, 1)
    remedy = f'did you mean "{close[0]}"?' if close else f"there are: {', '.join(known) or 'none'}"
    return Error(f'no {kind} is called "{name}"; {remedy}', "missing")


def number(name: str, value: Any, least: float, most: float) -> float:
    try:
        if least <= value <= most:
            return float(value)
    except (TypeError, ValueError):
        pass
    raise refusal(name, f"a number from {least} to {most}", value)


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        if least <= value <= most and value == int(value):
            return int(value)
    except (TypeError, ValueError):
        pass
    raise refusal(name, f"a whole number from {least} to {most}", value)


def speed_of(value: Any) -> float:
    return number("speed", value, 1 / 65536, 4096)


def displacement(dx: Any, dy: Any) -> Vector:
    return number("dx", dx, -4096, 4096), number("dy", dy, -4096, 4096)


def size_of(name: str, value: Any, most: int) -> Point:
    try:
        width, height = value
    except (TypeError, ValueError):
        raise refusal(name, "(width, height)", value) from None
    return whole(f"the width of {name}", width, 1, most), whole(f"the height of {name}", height, 1, most)


def pixel(value: Any) -> Point:
    try:
        x, y = (int(math.floor(part)) for part in value)
        if abs(x) <= COORDINATE and abs(y) <= COORDINATE:
            return x, y
    except (TypeError, ValueError, OverflowError):
        pass
    raise refusal("a position", "(x, y), each within 2**28", value)


def numbers(name: str, value: object) -> NDArray[Any]:
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise Error(f"{name} has masked items; say what they mean with .filled()")
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return array
    except (TypeError, ValueError):
        pass
    raise refusal(name, "an array of numbers", value)


def pixels(name: str, value: ArrayLike) -> NDArray[np.int32]:
    """One position, or N of them, as an N by 2 array."""
    array = numbers(name, value)
    if array.shape not in ((0,), (2,)) and array.shape[1:] != (2,):
        raise Error(f"{name} must be (x, y) or an N by 2 array, but has the shape {array.shape}")
    exact = array.reshape(-1, 2).astype(np.float64)
    if not (np.abs(exact) <= COORDINATE).all():
        raise Error(f"{name} must hold only numbers within 2**28")
    return np.ascontiguousarray(np.floor(exact), np.int32)


def listed(item_at: Callable[..., T | None], *owner: object) -> Iterator[Any]:
    """The items of one of the C API's lists, which ends at the first index that is missing."""
    return takewhile(lambda item: item is not None, (item_at(*owner, index) for index in count()))


def text(raw: bytes) -> str:
    return raw.decode(errors="surrogateescape")


def encoded(name: str) -> bytes:
    return name.encode(errors="surrogateescape")
