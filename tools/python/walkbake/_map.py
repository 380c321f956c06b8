from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _capi as capi
from ._body import Body
from ._crowd import Crowd
from ._error import Error, Problem
from ._pixels import Mode, Pixels, Shape, array_of, is_written_shape, make_shape, mask_of, solid_of
from ._program import Baked, File, bake
from ._results import Gate, Hit, Link, hit_of, rect_of, xy
from ._stage import Guard, Stage
from ._trace import Step
from ._values import Place, Point, encoded, listed, numbers, size_of, text, unknown, whole

_MAP_SIDE = 65535


def _terrain_of(costs: ArrayLike, solid: NDArray[np.bool_]) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """The kind of each pixel, and the cost of each kind."""
    array = numbers("costs", costs)
    if array.shape != solid.shape:
        raise Error(f"costs must have the shape of the map, {solid.shape}, not {array.shape}")
    # Many mark their walls with 0, -1 or infinity.
    array = np.where(solid & ~((array >= 0.01) & (array <= 10000)), 1, array)
    values = np.unique(array)
    if not 0.01 <= values[0] <= values[-1] <= 10000:
        raise Error("costs must lie from 0.01 to 10000 wherever the map is not solid")
    if np.count_nonzero(values != 1) > 255:
        raise Error(f"costs may have 255 values other than 1, but has {len(values)}; round them", "too_large")
    return np.ascontiguousarray(np.searchsorted(values, array), np.uint8), values.astype(np.float64)


class Map:
    """What is solid in a level, with its points, gates and links. All that is made from it follows its edits."""

    def __init__(
        self,
        solid: Pixels,
        *,
        tile: int | Sequence[int] | None = None,
        costs: ArrayLike | None = None,
        mode: Mode | None = None,
        tolerance: int | None = None,
        threshold: int = 128,
    ) -> None:
        """Copies a 2D array in which nonzero is solid, a pygame Mask or Surface, or a Pillow image.

        With `tile`, each item is a tile of that many pixels, and walkers step from tile to tile. `costs` is an array
        of the same shape, in which plain ground is 1. An image is solid where its alpha is above `tolerance`, and
        with `mode`, where it is also "dark" or "light" against `threshold`. By default the tolerance is the
        program's 0, but for a Surface it is 127, as in `pygame.mask.from_surface`.
        """
        bits = solid_of(solid, mode, tolerance, threshold)
        mask, terrain = mask_of(bits), None
        if costs is not None:
            kinds, values = _terrain_of(costs, bits)
            terrain = capi.Terrain(kinds.ctypes.data, kinds.size, values.ctypes.data, values.size)
        if tile is None:
            handle = capi.map_of_pixels(mask, terrain)
        else:
            size = size_of("a tile", (tile, tile) if np.ndim(tile) == 0 else tile, _MAP_SIDE)
            handle = capi.map_of_tiles(mask, terrain, *size)
        self._adopt(Stage(handle, Guard(), ""))

    @classmethod
    def _open(cls, baked: Baked, guard: Guard) -> Map:
        try:
            handle = capi.map_open(baked.content, len(baked.content), 0)
        except Error as error:
            if baked.file is None:
                raise
            raise Error(f"{baked.file}: {error}", error.code, [Problem(str(error), baked.file)]) from None
        opened = cls.__new__(cls)
        opened._adopt(Stage(handle, guard, text(capi.map_name(handle)) or baked.name))
        return opened

    def _adopt(self, stage: Stage) -> None:
        self._stage = stage
        self.name = stage.name
        self.size: Point = capi.map_size(stage.handle)
        self.width, self.height = self.size
        self.movement: Literal["pixels", "tiles"] = "tiles" if stage.has_tiles else "pixels"
        self.points: Mapping[str, Point] = MappingProxyType(stage.points)  #: The first of each name.
        self.bodies = tuple(map(text, listed(capi.map_body_name, stage.handle)))  #: Those that it came with.
        self.links = tuple(
            Link(
                text(link.name),
                stage.name,
                number,
                rect_of(link.area),
                xy(link.at),
                text(link.to_map),
                xy(link.to) if link.has_to else None,
                [*map(text, listed(capi.map_link_need, stage.handle, number))],
                capi.map_link_flags(stage.handle, number) & 2 != 0,
            )
            for number, link in enumerate(listed(capi.map_link_at, stage.handle))
        )

    def __repr__(self) -> str:
        return f"<walkbake.Map {self.name + ' ' if self.name else ''}{self.width}x{self.height}>"

    def __copy__(self) -> NoReturn:
        raise TypeError("a copy of a Map would share its edits; load it again, or make one from its .solid")

    def body(self, shape: Shape | None = None, *, cell: int | None = None, anchor: Place | None = None) -> Body:
        """One of the map's bodies by its name, by default the first. Or a new one, which this bakes and the map keeps.

        It has cells of `cell` pixels, by default as the first, and is placed by its middle or by its pixel `anchor`.
        """
        stage = self._stage
        is_own = shape is None or isinstance(shape, str) and shape in self.bodies
        if is_own and cell is None and anchor is None:
            name = self.bodies[0] if shape is None else str(shape)
            with stage.guard.lock:
                return Body(stage, capi.body_open(stage.handle, encoded(name)), None if name == "point" else name)

        if isinstance(shape, str) and not is_own and not is_written_shape(shape):
            raise unknown("body", shape, [*self.bodies, "a shape such as 24x32"])
        if stage.has_tiles:
            raise Error("under tile movement a walker fills one cell, and has no shape; call body() with nothing")
        if is_own:
            own = self.body(shape)
            shape, anchor = array_of(capi.mask_of_body(own._handle)), own.anchor if anchor is None else anchor
        made = make_shape(shape, anchor)
        side = 0 if cell is None else whole("cell", cell, 1, _MAP_SIDE)
        key = f"{made.written} in cells of {side}".encode()
        with stage.guard.lock:
            handle = capi.body_open(stage.handle, key)
            if handle is None:
                capi.map_add_body(stage.handle, key, made.handle, side)
                handle = capi.body_open(stage.handle, key)
            return Body(stage, handle, made.written)

    def crowd(self) -> Crowd:
        return Crowd(self._stage)

    @property
    def solid(self) -> NDArray[np.bool_]:
        """A copy of what is solid now: pixels, or under tile movement cells."""
        with self._stage.guard.lock:
            return array_of(capi.mask_of_map(self._stage.handle))

    @property
    def gates(self) -> list[Gate]:
        """As they are now. They are open at first, unless the map is a player's."""
        return self._stage.gates()

    def is_solid(self, at: Place) -> bool:
        """Outside the map is solid."""
        with self._stage.guard.lock:
            return bool(capi.map_is_solid(self._stage.handle, *self._stage.locate(at)))

    def ray(self, start: Place, end: Place) -> Hit | None:
        """The first solid pixel on a sight line, which slips between no pixels that touch at a corner."""
        stage = self._stage
        with stage.guard.lock:
            return hit_of(capi.map_ray(stage.handle, *stage.locate(start), *stage.locate(end)))

    def carve(self, shape: Shape, at: Place, *, anchor: Place | None = None) -> None:
        """Clears a shape, placed as a body is. Only what lies near it is baked again."""
        made, point = make_shape(shape, anchor), self._stage.locate(at)
        self._edit({"carve": made.written, "at": list(point)}, capi.map_carve, made.handle, *point)

    def fill(self, shape: Shape, at: Place, *, anchor: Place | None = None) -> None:
        """Makes it solid. Whoever is buried goes to the nearest free position."""
        made, point = make_shape(shape, anchor), self._stage.locate(at)
        self._edit({"fill": made.written, "at": list(point)}, capi.map_fill, made.handle, *point)

    def open_gate(self, name: str) -> None:
        self._edit({"open": name}, capi.map_set_gate, self._gate_name(name), False)

    def shut_gate(self, name: str) -> None:
        self._edit({"shut": name}, capi.map_set_gate, self._gate_name(name), True)

    def _gate_name(self, name: str) -> bytes:
        names = [gate.name for gate in self.gates]
        if name not in names:
            raise unknown("gate", name, names)
        return encoded(name)

    def _edit(self, step: Step, edit: Callable[..., None], *arguments: Any) -> None:
        guard = self._stage.guard
        with guard.editing():
            if any(walker._stage is not self._stage for walker in guard.recorded):
                raise Error("a trace can hold only edits of the map that its player is in")
            edit(self._stage.handle, *arguments)
            for walker in guard.recorded:
                walker._note(step)


def load(*files: File | bytes, name: str | None = None, **options: object) -> Map:
    """Any map that the program reads, or the contents of a .wbk. Several images are the layers of one map.

    `name` picks one map of a world, a project or a folder. Each option is a flag of `walkbake bake`, such as
    `solid="dark"`, `layer=["walls", "water"]` or `index=True`.
    """
    if len(files) == 1 and isinstance(files[0], (bytes, bytearray, memoryview)) and not options:
        return Map._open(Baked(name or "", bytes(files[0])), Guard())
    maps = {baked.name: baked for baked in bake(files, options)}
    if name is None and len(maps) > 1:
        raise Error(f"{files[0]!s} holds {len(maps)} maps; pick one with name=, out of: {', '.join(maps)}", "missing")
    chosen = next(iter(maps)) if name is None else name
    if chosen not in maps:
        raise unknown("map", chosen, maps)
    return Map._open(maps[chosen], Guard())
