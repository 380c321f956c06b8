"""Paths and flow fields."""

from __future__ import annotations

import ctypes
import struct
import threading
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _capi as capi
from ._results import xy
from ._stage import Stage
from ._values import Place, Point, refusal, whole

Reason = Literal["start_blocked", "goal_blocked", "unreachable", "grid_too_coarse"]
REASONS: tuple[Reason | None, ...] = (None, "start_blocked", "goal_blocked", "unreachable", "grid_too_coarse")

# The flags of walkbake.h.
SMOOTH, NEAREST, TIDY, PINNED, NO_WAYPOINTS = 2, 4, 32, 64, 512

_points_in: Callable[[bytes], Iterator[Any]] = struct.Struct("ii").iter_unpack


def move_flags(moves: object) -> int:
    if moves not in (None, 4, 8):
        raise refusal("moves", "4 or 8", moves)
    return 0 if moves is None else 1 if moves == 4 else 128


class Path:
    """`length` is in pixels along the waypoints, and `cost` in cells.

    `reason` says why a path to the nearest cell does not reach its goal. `wraps` has the indices of the waypoints that
    are reached by one step across a wrapping edge.
    """

    __slots__ = ("_points", "length", "cost", "reason", "wraps")

    def __init__(self, points: bytes, length: float, cost: float, reason: Reason | None, wraps: tuple[int, ...]):
        self._points: bytes | list[Point] = points
        self.length = length
        self.cost = cost
        self.reason = reason
        self.wraps = wraps

    @property
    def waypoints(self) -> list[Point]:
        """The ends and the turning points."""
        points = self._points
        if isinstance(points, bytes):
            points = self._points = list(_points_in(points))
        return points

    def __eq__(self, other: object) -> bool:
        names = ("waypoints", *self.__slots__[1:])
        return isinstance(other, Path) and all(getattr(self, name) == getattr(other, name) for name in names)

    def __repr__(self) -> str:
        return f"Path(waypoints={self.waypoints}, length={self.length}, cost={self.cost})"


class Finder:
    """The memory of one search at a time, with the arguments of a single one made ready in advance."""

    __slots__ = ("lock", "handle", "margin", "ends", "answer", "points", "pointers", "__weakref__")

    def __init__(self, stage: Stage, body: capi.Handle, player: capi.Handle | None) -> None:
        self.lock = threading.RLock()
        self.margin = 0
        self.ends = (ctypes.c_int32 * 4)()
        self.answer = (capi.Path * 1)()
        self.points: Any = ctypes.POINTER(ctypes.c_char).from_buffer(self.answer)  #: Its waypoints, as bytes.
        with stage.guard.lock:
            self.handle = capi.pathfinder_create(body)
            if player is not None:
                capi.pathfinder_set_player(self.handle, player)
            stage.guard.finders.add(self)
        self.pointers = ctypes.c_void_p.from_param(self.handle.value), *map(ctypes.byref, (self.ends, self.answer))

    def set_margin(self, margin: int) -> None:
        checked = whole("margin", margin, 0, 4096)
        capi.pathfinder_set_margin(self.handle, checked)
        self.margin = checked


class Flow(NamedTuple):
    step: Point  #: To the next cell. Each part is -1, 0 or 1, and both are 0 on a goal.
    next: Point  #: The pixel to head for, where the body stands in that cell.
    distance: float  #: To the goal, in cells.


class Field:
    """The way to the nearest of some goals, from everywhere. `Body.field` makes one."""

    def __init__(self, stage: Stage, handle: capi.Handle, shape: Point) -> None:
        self._stage = stage
        self._handle = handle
        self._shape = shape

    def flow(self, at: Place) -> Flow | None:
        """None if no goal can be reached from there."""
        with self._stage.guard.lock:
            found = capi.field_flow(self._handle, *self._stage.locate(at))
        return None if found is None else Flow(xy(found[0]), xy(found[1]), found[2])

    @property
    def distances(self) -> NDArray[np.float64]:
        """A copy of each cell's distance in cells, which is inf where no goal can be reached."""
        distances = np.empty(self._shape, np.float64)
        with self._stage.guard.lock:
            capi.field_distances(self._handle, distances.size, distances.ctypes.data)
        return distances
