"""The C API's structs and flags, as tuples."""

from __future__ import annotations

from typing import Any, NamedTuple

from ._values import Point, Vector


class Rect(NamedTuple):
    """It holds x, but not x + w. pygame takes it as a Rect."""

    x: int
    y: int
    w: int
    h: int


class Hit(NamedTuple):
    point: Point  #: The first solid pixel, or position where the body does not fit.
    last_free: Point | None  #: The one before it. None if the ray starts in an obstacle.
    normal: Vector  #: A unit vector out of the surface. Zero if the ray starts in an obstacle.
    distance: float


class Travel(NamedTuple):
    """What one frame's displacement did."""

    position: Point
    exact: Vector  #: The position with its fraction, to draw a sprite at.
    distance: float
    left: Vector  #: The part of the displacement that obstacles took.
    normal: Vector | None  #: After a contact, a unit vector away from what the body last met.
    moved: bool
    deflected: bool
    blocked: bool


class Motion(NamedTuple):
    """What one frame at the mover's own speed did."""

    position: Point
    moved: bool
    deflected: bool
    blocked: bool
    arrived: bool  #: It has reached the last point of its course.
    finished: bool  #: It has arrived, or has come to rest short of that.


class Gate(NamedTuple):
    name: str
    area: Rect
    shut: bool
    opened_by: list[str]
    shut_by: list[str]


class Link(NamedTuple):
    """A way from an area of one map to a place in it or in another."""

    name: str
    map: str
    number: int  #: Its place in the `links` of that map.
    area: Rect
    at: Point  #: A pixel of that area.
    to_map: str
    to: Point | None  #: None if the map was baked without the one that could tell.
    needs: list[str]
    on_touch: bool  #: It takes the player when he comes onto it. Otherwise he chooses.


def xy(pair: Any) -> Any:
    return pair.x, pair.y


def rect_of(rect: Any) -> Rect:
    return Rect(rect.x, rect.y, rect.w, rect.h)


def hit_of(hit: Any) -> Hit | None:
    if not hit.hit:
        return None
    return Hit(xy(hit.point), xy(hit.last_free) if hit.distance > 0 else None, xy(hit.normal), hit.distance)


def travel_of(travel: Any) -> Travel:
    normal, flags = xy(travel.normal), travel.motion
    return Travel(
        xy(travel.position),
        xy(travel.exact),
        travel.distance,
        xy(travel.left),
        normal if any(normal) else None,
        flags & 1 != 0,
        flags & 2 != 0,
        flags & 4 != 0,
    )


def motion_of(position: Point, flags: int) -> Motion:
    return Motion(position, flags & 1 != 0, flags & 2 != 0, flags & 4 != 0, flags & 8 != 0, flags & 16 != 0)
