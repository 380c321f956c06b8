"""walkbake.h, as functions that return their results and raise their failures.

ctypes needs no compiled module, so one wheel serves every Python. It cuts a number that is too large without a word,
so each must have passed through `_values`.
"""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from ctypes import POINTER, Structure, c_bool, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any, ClassVar, NoReturn

from ._error import Error

_FILE = {"win32": "walkbake.dll", "darwin": "libwalkbake.dylib"}.get(sys.platform, "libwalkbake.so")
library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), _FILE))

version = ctypes.CFUNCTYPE(c_char_p)(("walkbake_version", library))
_status_text = ctypes.CFUNCTYPE(c_char_p, c_int32)(("walkbake_status_text", library))
_CODES = (
    "ok invalid_argument too_large wrong_file wrong_version damaged missing blocked out_of_memory wrong_game".split()
)
_MISSING = _CODES.index("missing")


def failure(status: int) -> Error:
    return Error(_status_text(status).decode(), _CODES[status])


class Handle(c_void_p):
    """It is freed when it is collected and at no other time, so no call can meet a stale one."""

    free: ClassVar[Callable[[Handle], None]]

    def __del__(self) -> None:
        type(self).free(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError("walkbake's objects cannot be pickled or deep-copied; make the map anew in each process")


def _handle(kind: str) -> type[Handle]:
    free = ctypes.PYFUNCTYPE(None, c_void_p)((f"walkbake_{kind}_free", library))
    return type(f"walkbake_{kind}", (Handle,), {"free": free})


Map, Body, Pathfinder, Mover, Mask = map(_handle, ["map", "body", "pathfinder", "mover", "mask"])
Shape, Field, Crowd, Play, Player = map(_handle, ["shape", "field", "crowd", "play", "player"])


def _struct(name: str, /, **fields: Any) -> Any:
    return type(f"walkbake_{name}", (Structure,), {"_fields_": list(fields.items())})


Point = _struct("point", x=c_int32, y=c_int32)
Vector = _struct("vector", x=c_double, y=c_double)
Rect = _struct("rect", x=c_int32, y=c_int32, w=c_int32, h=c_int32)
Points, Indices = POINTER(Point), POINTER(c_size_t)
Terrain = _struct("terrain", kinds=c_void_p, kind_count=c_size_t, costs=c_void_p, cost_count=c_size_t)
PlayFile = _struct("play_file", bytes=c_char_p, size=c_size_t, name=c_char_p)
Hit = _struct("hit", normal=Vector, distance=c_double, point=Point, last_free=Point, hit=c_bool)
# fmt: off
Link = _struct("link", name=c_char_p, to_map=c_char_p, cost=c_double, area=Rect, at=Point, to=Point, within=c_int32,
               anywhere=c_bool, has_to=c_bool)
Path = _struct("path", waypoints=c_void_p, waypoint_count=c_size_t, wraps=Indices, wrap_count=c_size_t,
               length=c_double, cost=c_double, outcome=c_int32)
Travel = _struct("travel", exact=Vector, left=Vector, normal=Vector, distance=c_double, position=Point,
                 motion=c_uint32)
Events = _struct("events", points=Indices, point_count=c_size_t, links=Indices, link_count=c_size_t, position=Point,
                 barred=c_bool, gates_changed=c_bool)
# fmt: on


def _declare(
    name: str, takes: Sequence[Any], gives: Sequence[Any] = (), *, long: bool = False, optional: bool = False
) -> Callable[..., Any]:
    """The function is called with what it `takes`, and returns what it `gives`.

    Only a `long` one releases the GIL: beside a busy thread, getting that back takes milliseconds.
    An `optional` one returns None for what is missing.
    """

    def judge(status: Any, _: Any, arguments: Any) -> Any:
        if status == 0:
            return arguments
        if status == _MISSING and optional:
            return None
        raise failure(status)

    kind: Any = ctypes.CFUNCTYPE if long else ctypes.PYFUNCTYPE
    directions = ((1,),) * len(takes) + ((2,),) * len(gives)
    function: Any = kind(c_int32, *takes, *map(POINTER, gives))((f"walkbake_{name}", library), directions)
    function.errcheck = judge
    return function  # type: ignore[no-any-return]


_XY = [c_int32, c_int32]

mask_create = _declare("mask_create", [c_void_p, c_size_t, *_XY, c_int32, c_size_t, c_int32], [Mask], long=True)
mask_of_map = _declare("mask_of_map", [Map], [Mask])
mask_of_body = _declare("mask_of_body", [Body], [Mask])
mask_size = _declare("mask_size", [Mask], _XY)
mask_pixels = _declare("mask_pixels", [Mask, c_size_t, c_void_p], long=True)

shape_box = _declare("shape_box", _XY, [Shape])
shape_capsule = _declare("shape_capsule", _XY, [Shape])
shape_ellipse = _declare("shape_ellipse", _XY, [Shape])
shape_of_mask = _declare("shape_of_mask", [Mask], [Shape])
shape_set_anchor = _declare("shape_set_anchor", [Shape, *_XY])

map_open = _declare("map_open", [c_char_p, c_size_t, c_uint32], [Map], long=True)
map_of_pixels = _declare("map_of_pixels", [Mask, POINTER(Terrain)], [Map], long=True)
map_of_tiles = _declare("map_of_tiles", [Mask, POINTER(Terrain), *_XY], [Map], long=True)
map_name = _declare("map_name", [Map], [c_char_p])
map_size = _declare("map_size", [Map], _XY)
map_movement = _declare("map_movement", [Map], [c_uint32])
map_is_solid = _declare("map_is_solid", [Map, *_XY], [c_bool])
map_ray = _declare("map_ray", [Map, *_XY, *_XY], [Hit])
map_point_at = _declare("map_point_at", [Map, c_size_t], [c_char_p, Point], optional=True)
map_body_name = _declare("map_body_name", [Map, c_size_t], [c_char_p], optional=True)
map_link_at = _declare("map_link_at", [Map, c_size_t], [Link], optional=True)
map_link_need = _declare("map_link_need", [Map, c_size_t, c_size_t], [c_char_p], optional=True)
map_link_flags = _declare("map_link_flags", [Map, c_size_t], [c_uint32])
map_gate_at = _declare("map_gate_at", [Map, c_size_t], [c_char_p, Rect, c_bool], optional=True)
map_gate_opened_by = _declare("map_gate_opened_by", [Map, c_size_t, c_size_t], [c_char_p], optional=True)
map_gate_shut_by = _declare("map_gate_shut_by", [Map, c_size_t, c_size_t], [c_char_p], optional=True)
map_set_gate = _declare("map_set_gate", [Map, c_char_p, c_bool], long=True)
map_carve = _declare("map_carve", [Map, Shape, *_XY], long=True)
map_fill = _declare("map_fill", [Map, Shape, *_XY], long=True)
map_add_body = _declare("map_add_body", [Map, c_char_p, Shape, c_int32])

body_open = _declare("body_open", [Map, c_char_p], [Body], long=True, optional=True)
body_size = _declare("body_size", [Body], _XY)
body_anchor = _declare("body_anchor", [Body], [Point])
body_grid = _declare("body_grid", [Body], [c_int32, c_int32, Rect])
body_cells = _declare("body_cells", [Body, c_size_t, c_void_p, c_void_p, c_void_p], long=True)
body_fits = _declare("body_fits", [Body, *_XY], [c_bool])
body_sweep = _declare("body_sweep", [Body, *_XY, *_XY], [Hit])
body_nearest_free = _declare("body_nearest_free", [Body, *_XY, Points], [Point], long=True, optional=True)
body_connected = _declare("body_connected", [Body, *_XY, *_XY], [c_bool], long=True)
body_suggested_cell = _declare("body_suggested_cell", [Body, *_XY, *_XY], [c_int32], long=True, optional=True)

pathfinder_create = _declare("pathfinder_create", [Body], [Pathfinder])
pathfinder_set_margin = _declare("pathfinder_set_margin", [Pathfinder, c_int32])
pathfinder_set_player = _declare("pathfinder_set_player", [Pathfinder, Player])
pathfinder_find_all = _declare("pathfinder_find_all", [Pathfinder, c_void_p, c_size_t, c_uint32, c_void_p], long=True)

field_create = _declare("field_create", [Body, c_void_p, c_size_t, c_uint32], [Field], long=True)
field_flow = _declare("field_flow", [Field, *_XY], [Point, Point, c_double], long=True, optional=True)
field_distances = _declare("field_distances", [Field, c_size_t, c_void_p], long=True)

mover_create = _declare("mover_create", [Body, *_XY], [Mover])
mover_clone = _declare("mover_clone", [Mover], [Mover])
mover_set_speed = _declare("mover_set_speed", [Mover, c_double])
mover_set_slide = _declare("mover_set_slide", [Mover, c_int32])
mover_set_full_diagonal = _declare("mover_set_full_diagonal", [Mover, c_bool])
mover_place = _declare("mover_place", [Mover, *_XY])
mover_position = _declare("mover_position", [Mover], [Point])
mover_step_end = _declare("mover_step_end", [Mover], [Point])
mover_move = _declare("mover_move", [Mover, c_double, c_double, c_uint32], [Travel])
mover_move_keys = _declare("mover_move_keys", [Mover, *_XY, c_uint32], [Travel])
mover_hold = _declare("mover_hold", [Mover, *_XY], [c_uint32])
mover_set_course = _declare("mover_set_course", [Mover, c_void_p, c_size_t])
mover_course = _declare("mover_course", [Mover], [Points, c_size_t])
mover_follow = _declare("mover_follow", [Mover], [c_uint32])

crowd_create = _declare("crowd_create", [Map], [Crowd])
crowd_add = _declare("crowd_add", [Crowd, Body, *_XY, c_double], [c_uint32])
crowd_remove = _declare("crowd_remove", [Crowd, c_uint32])
crowd_place = _declare("crowd_place", [Crowd, c_uint32, *_XY])
crowd_set_speed = _declare("crowd_set_speed", [Crowd, c_uint32, c_double])
crowd_go_to = _declare("crowd_go_to", [Crowd, c_uint32, *_XY, c_double], long=True)
crowd_halt = _declare("crowd_halt", [Crowd, c_uint32])
crowd_move = _declare("crowd_move", [Crowd, c_uint32, c_double, c_double, c_uint32], [Travel])
crowd_step = _declare("crowd_step", [Crowd], long=True)
crowd_progress = _declare("crowd_progress", [Crowd, c_uint32], [c_int32])
crowd_positions = _declare("crowd_positions", [Crowd], [Points, c_size_t])

play_open = _declare("play_open", [POINTER(PlayFile), c_size_t, c_uint32], [Play], long=True)
play_map_name = _declare("play_map_name", [Play, c_size_t], [c_char_p], optional=True)
play_key_at = _declare("play_key_at", [Play, c_size_t], [c_char_p, c_size_t, Point], optional=True)
player_create = _declare("player_create", [Play], [Player])
player_enter = _declare("player_enter", [Player, c_size_t, Map, Body, *_XY], [Mover], long=True)
player_events = _declare("player_events", [Player], [Events])
player_links = _declare("player_links", [Player], [Indices, c_size_t])
player_has_reached = _declare("player_has_reached", [Player, c_size_t, c_size_t], [c_bool])
player_has_key = _declare("player_has_key", [Player, c_size_t], [c_bool])
player_give_key = _declare("player_give_key", [Player, c_size_t])
player_save = _declare("player_save", [Player], [POINTER(c_uint32), c_size_t])
player_load = _declare("player_load", [Player, POINTER(c_uint32), c_size_t])
