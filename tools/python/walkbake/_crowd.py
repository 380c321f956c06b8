from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any, Literal, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _capi as capi
from ._body import Body
from ._error import Error
from ._results import Travel, travel_of
from ._stage import Stage
from ._values import COORDINATE, Place, displacement, number, refusal, speed_of, whole

Progress = Literal["idle", "walking", "arrived", "no_route"]
_PROGRESS: tuple[Progress, ...] = ("idle", "walking", "arrived", "no_route")


class Crowd:
    """Actors who never overlap. They steer round each other, queue, and give way in doors. `Map.crowd` makes one."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        with stage.guard.lock:
            self._handle = capi.crowd_create(stage.handle)

    def __copy__(self) -> NoReturn:
        raise TypeError("a copy of a Crowd would share its actors; make another with Map.crowd()")

    def _ask(self, call: Callable[..., Any], actor: int, *arguments: object) -> Any:
        try:
            with self._stage.guard.lock:
                return call(self._handle, whole("an actor", actor, 0, 2**32 - 1), *arguments)
        except Error as error:
            if error.code == "missing":
                raise Error(f"the crowd has no actor {actor}", "missing") from None
            raise

    def add(self, body: Body, at: Place, *, speed: float = 4) -> int:
        """Returns the actor's number. They count from 0, and a new one takes the number of one that was removed."""
        if not isinstance(body, Body) or body._stage is not self._stage:
            raise refusal("an actor's body", "a Body of the crowd's map", body)
        with self._stage.guard.lock:
            return int(capi.crowd_add(self._handle, body._handle, *body._stand(at), speed_of(speed)))

    def remove(self, actor: int) -> None:
        self._ask(capi.crowd_remove, actor)

    def place(self, actor: int, at: Place) -> None:
        """Puts it there, from where it goes on to its goal."""
        self._ask(capi.crowd_place, actor, *self._stage.locate(at))

    def set_speed(self, actor: int, speed: float) -> None:
        self._ask(capi.crowd_set_speed, actor, speed_of(speed))

    def go_to(self, actor: int, goal: Place, *, within: float = 0) -> None:
        """Plans its way to a goal, which it has reached from `within` pixels away."""
        self._ask(capi.crowd_go_to, actor, *self._stage.locate(goal), number("within", within, 0, COORDINATE))

    def halt(self, actor: int) -> None:
        """Takes its goal away."""
        self._ask(capi.crowd_halt, actor)

    def move(self, actor: int, dx: float, dy: float, *, stop: bool = False) -> Travel:
        """Does that, and moves it as a mover, with the others as obstacles. This is for a player."""
        return travel_of(self._ask(capi.crowd_move, actor, *displacement(dx, dy), 1 if stop else 0))

    def progress(self, actor: int) -> Progress:
        return _PROGRESS[int(self._ask(capi.crowd_progress, actor))]

    def step(self) -> None:
        """One frame for every actor that has a goal."""
        with self._stage.guard.lock:
            capi.crowd_step(self._handle)

    @property
    def positions(self) -> NDArray[np.int32]:
        """An N by 2 array by the actors' numbers, with (-1, -1) for a number that none has."""
        with self._stage.guard.lock:
            points, count = capi.crowd_positions(self._handle)
            return np.frombuffer(bytearray(ctypes.string_at(points, 8 * count)), np.int32).reshape(count, 2)
