from __future__ import annotations

import ctypes
import struct
from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _capi as capi
from ._error import Error
from ._mover import Diagonal, Manner, Mover
from ._paths import NEAREST, NO_WAYPOINTS, PINNED, REASONS, SMOOTH, TIDY, Field, Finder, Path, Reason, move_flags
from ._results import Hit, hit_of, xy
from ._stage import Stage
from ._values import Place, Point, pixels

Moves = Literal[4, 8, None]

# A single search calls the library bare, since ctypes takes longer to check five arguments than a short search takes.
_find_all = capi.library.walkbake_pathfinder_find_all
_ONE = ctypes.c_size_t.from_param(1)
_write_ends = struct.Struct("4i").pack_into
_read_answer = struct.Struct("PNPNddi").unpack_from

_ANSWER = np.dtype([("lists", np.uintp, 4), ("length", "f8"), ("cost", "f8"), ("outcome", "i4")], align=True)
_BATCH = 1024  #: Searches between which Ctrl-C and edits get their turn.


class Body:
    """A map as one body meets it: where it fits, its grid, and its paths. `Map.body` makes one."""

    def __init__(self, stage: Stage, handle: capi.Handle, written: str | None) -> None:
        self._stage = stage
        self._handle = handle
        self._written = written  #: As a trace names it. None for the pixel that stands in where a map has no body.
        self._player: capi.Handle | None = None  #: Whose links its paths keep off.
        self._idle: list[Finder] = []
        columns, rows, first = capi.body_grid(handle)
        self._shape = (rows, columns)
        self.size: Point = capi.body_size(handle)
        self.anchor: Point = xy(capi.body_anchor(handle))  #: From its top-left pixel to its position.
        self.cell_size: Point = (first.w, first.h)
        self.origin: Point = (first.x, first.y)  #: The top-left pixel of its grid.

    def __repr__(self) -> str:
        return "<walkbake.Body %dx%d in cells of %dx%d>" % (*self.size, *self.cell_size)

    def _cells(self, which: int, dtype: type) -> NDArray[Any]:
        cells: NDArray[Any] = np.empty(self._shape, dtype)
        with self._stage.guard.lock:
            capi.body_cells(self._handle, cells.size, *(cells.ctypes.data if i == which else None for i in range(3)))
        return cells

    @property
    def grid(self) -> NDArray[np.uint8]:
        """A copy of its grid as it is now: 0 where a cell is walkable, else 1."""
        return self._cells(0, np.uint8)

    @property
    def exits(self) -> NDArray[np.uint8]:
        """The steps that can be taken from each cell: the sum of 1 (up), 2 (right), 4 (down) and 8 (left)."""
        return self._cells(1, np.uint8)

    @property
    def cell_costs(self) -> NDArray[np.float64]:
        return self._cells(2, np.float64)

    def fits(self, at: Place) -> bool:
        with self._stage.guard.lock:
            return bool(capi.body_fits(self._handle, *self._stage.locate(at)))

    def nearest_free(self, at: Place, *, reachable_from: Place | None = None) -> Point | None:
        """The closest position where it fits, and to which it can walk from `reachable_from`."""
        locate = self._stage.locate
        source = None if reachable_from is None else capi.Point(*locate(reachable_from))
        with self._stage.guard.lock:
            found = capi.body_nearest_free(self._handle, *locate(at), source)
        return None if found is None else (found.x, found.y)

    def connected(self, start: Place, goal: Place) -> bool:
        """Whether it can walk there by pixels, whatever its grid."""
        with self._stage.guard.lock:
            return bool(capi.body_connected(self._handle, *self._stage.locate(start), *self._stage.locate(goal)))

    def sweep(self, start: Place, end: Place) -> Hit | None:
        """The first position on that line where it does not fit."""
        with self._stage.guard.lock:
            return hit_of(capi.body_sweep(self._handle, *self._stage.locate(start), *self._stage.locate(end)))

    def path(
        self,
        start: Place,
        goal: Place,
        *,
        smooth: bool = False,
        moves: Moves = None,
        nearest: bool = False,
        tidy: bool = False,
        margin: int = 0,
        pinned: bool = False,
    ) -> Path | None:
        """The cheapest path, as `walkbake path` finds it with those flags. If there is none, `why_not` says why.

        Of equally cheap paths, a `pinned` one is that which every version of walkbake takes.
        """
        # Each call and each attribute here costs a measurable part of a search.
        flags = 0 if moves is None else move_flags(moves)
        if smooth:
            flags |= SMOOTH
        if nearest or tidy or pinned:
            flags |= (NEAREST if nearest else 0) | (TIDY if tidy else 0) | (PINNED if pinned else 0)
        finder = self._borrow_finder()
        trip: Any = start, goal
        try:
            (x, y), (to_x, to_y) = trip
            _write_ends(finder.ends, 0, x, y, to_x, to_y)
        except (TypeError, ValueError, struct.error):
            _write_ends(finder.ends, 0, *self._stage.locate(start), *self._stage.locate(goal))
        with finder.lock:
            if margin != finder.margin:
                finder.set_margin(margin)
            handle, ends, answer = finder.pointers
            status = _find_all(handle, ends, _ONE, flags, answer)
        if status != 0:
            raise capi.failure(status)
        _, count, _, wrap_count, length, cost, outcome = _read_answer(finder.answer)
        wraps = tuple(finder.answer[0].wraps[:wrap_count]) if wrap_count else ()
        path = Path(finder.points[: 8 * count], length, cost, REASONS[outcome], wraps) if count else None
        self._idle.append(finder)
        return path

    def costs(
        self, starts: ArrayLike, goals: ArrayLike, *, smooth: bool = False, moves: Moves = None, margin: int = 0
    ) -> NDArray[np.float64]:
        """The cost of each path, and inf where there is none. Each end is an N by 2 array, or one (x, y) for all."""
        return self._search(starts, goals, move_flags(moves) | (SMOOTH if smooth else 0), margin, "cost")

    def why_not(self, start: Place, goal: Place, *, moves: Moves = None) -> Reason | None:
        """Why there is no path. None if there is one."""
        locate = self._stage.locate
        return REASONS[int(self._search(locate(start), locate(goal), move_flags(moves), 0, "outcome")[0])]

    def suggested_cell(self, start: Place, goal: Place) -> int | None:
        """Where the grid is too coarse: the largest smaller cell that has a path. It bakes a grid for each it tries."""
        with self._stage.guard.lock:
            cell: int | None = capi.body_suggested_cell(
                self._handle, *self._stage.locate(start), *self._stage.locate(goal)
            )
        return cell

    def _borrow_finder(self) -> Finder:
        """The caller has it to itself, and gives it back to `_idle`."""
        try:
            return self._idle.pop()
        except IndexError:
            return Finder(self._stage, self._handle, self._player)

    def _search(self, starts: ArrayLike, goals: ArrayLike, flags: int, margin: int, key: str) -> NDArray[np.float64]:
        """That member of the walkbake_path of each search."""
        first, last = pixels("starts", starts), pixels("goals", goals)
        if len(first) != len(last) and 1 not in (len(first), len(last)):
            raise Error(f"there are {len(first)} starts but {len(last)} goals; give as many, or one of either")
        ends = np.ascontiguousarray(np.hstack(np.broadcast_arrays(first, last)))
        answers = np.empty(min(len(ends), _BATCH), _ANSWER)
        results = np.empty(len(ends), np.float64)
        finder = self._borrow_finder()
        finder.set_margin(margin)
        for at in range(0, len(ends), _BATCH):
            some = ends[at : at + _BATCH]
            with finder.lock:
                capi.pathfinder_find_all(
                    finder.handle, some.ctypes.data, len(some), flags | NO_WAYPOINTS, answers.ctypes.data
                )
            results[at : at + len(some)] = answers[key][: len(some)]
        self._idle.append(finder)
        return results

    def field(self, goals: Place | Iterable[Place], *, moves: Moves = None) -> Field:
        """A flow field to one goal, or to whichever of several is the cheapest to reach."""
        points = self._stage.locate_all(goals)
        with self._stage.guard.lock:
            handle = capi.field_create(self._handle, points.ctypes.data, len(points), move_flags(moves))
        return Field(self._stage, handle, self._shape)

    def mover(
        self,
        at: Place,
        *,
        speed: float = 4,
        slide: int | None = None,
        diagonal: Diagonal = "normalized",
        record: bool = False,
    ) -> Mover:
        """The body at rest there, where it must fit. With `record`, it keeps a trace of all that it does.

        `speed` is in pixels a frame. It looks `slide` pixels sideways for a way round a corner, by default one less
        than its size. On a "full" diagonal each axis runs at full speed.
        """
        with self._stage.guard.lock:
            return Mover(
                self, capi.mover_create(self._handle, *self._stand(at)), Manner(speed, slide, diagonal), record
            )

    def _stand(self, place: Place) -> Point:
        """That position, if the body fits there."""
        at = self._stage.locate(place)
        if self.fits(at):
            return at
        free = self.nearest_free(at)
        remedy = f"the nearest free position is {free}" if free else "it fits nowhere in this map"
        raise Error(f"the body cannot stand at {at}; {remedy}", "blocked")
