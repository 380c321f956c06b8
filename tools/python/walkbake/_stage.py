"""What a map shares with all that is made from it. The map itself refers to none of that, so there is no cycle."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from numbers import Real
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from . import _capi as capi
from ._results import Gate, rect_of, xy
from ._values import Place, Point, listed, pixel, pixels, text, unknown

if TYPE_CHECKING:
    from ._mover import Walker
    from ._paths import Finder


class Guard:
    """Keeps the C API's rules on threads, for one map or for all those of a player.

    A search holds only the lock of its own finder, so searches run side by side. Every other call holds `lock`,
    and an edit holds them all.
    """

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.finders: WeakSet[Finder] = WeakSet()
        self.recorded: WeakSet[Walker] = WeakSet()  #: Whose traces must hold the edits.

    @contextmanager
    def editing(self) -> Iterator[None]:
        with self.lock, ExitStack() as held:
            for finder in self.finders:
                held.enter_context(finder.lock)
            yield


class Stage:
    def __init__(self, handle: capi.Handle, guard: Guard, name: str) -> None:
        self.handle = handle
        self.guard = guard
        self.name = name
        self.has_tiles = capi.map_movement(handle) & 1 != 0
        self.all_points = [(text(name), xy(at)) for name, at in listed(capi.map_point_at, handle)]
        self.points: dict[str, Point] = {}
        for name, at in self.all_points:
            self.points.setdefault(name, at)

    def locate(self, place: Place) -> Point:
        if not isinstance(place, str):
            return pixel(place)
        if place not in self.points:
            raise unknown("point", place, self.points)
        return self.points[place]

    def locate_all(self, places: Any) -> NDArray[np.int32]:
        """One place or several, as an N by 2 array."""
        if isinstance(places, str):
            places = [places]
        if isinstance(places, Iterable) and not isinstance(places, np.ndarray):
            places = [item if isinstance(item, Real) else self.locate(item) for item in places]
        return pixels("the points", places)

    def gates(self) -> list[Gate]:
        with self.guard.lock:
            return [
                Gate(
                    text(name),
                    rect_of(area),
                    shut,
                    [*map(text, listed(capi.map_gate_opened_by, self.handle, number))],
                    [*map(text, listed(capi.map_gate_shut_by, self.handle, number))],
                )
                for number, (name, area, shut) in enumerate(listed(capi.map_gate_at, self.handle))
            ]
