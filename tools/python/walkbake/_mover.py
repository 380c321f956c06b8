from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path as FilePath
from typing import TYPE_CHECKING, Any, Literal

from . import _capi as capi
from ._error import Error
from ._paths import Path
from ._program import File
from ._results import Motion, Travel, motion_of, travel_of, xy
from ._stage import Stage
from ._trace import Recording, Step
from ._values import Place, Point, displacement, pixels, refusal, speed_of, whole

if TYPE_CHECKING:
    from ._body import Body

Diagonal = Literal["normalized", "full"]
_REST: Step = {"hold": [0, 0]}


class Manner:
    """How a walker goes."""

    def __init__(self, speed: float, slide: int | None, diagonal: Diagonal) -> None:
        if diagonal not in ("normalized", "full"):
            raise refusal("diagonal", '"normalized" or "full"', diagonal)
        self.speed = speed_of(speed)
        self.slide = None if slide is None else whole("slide", slide, 0, 65535)
        self.diagonal = diagonal

    def apply(self, mover: capi.Handle) -> None:
        capi.mover_set_speed(mover, self.speed)
        capi.mover_set_slide(mover, -1 if self.slide is None else self.slide)
        capi.mover_set_full_diagonal(mover, self.diagonal == "full")


class Walker:
    """What a mover and a player share. Each call that returns a `Travel` or a `Motion` is one frame."""

    def __init__(self, body: Body, handle: capi.Handle, manner: Manner) -> None:
        self._manner = manner
        self._recording: Recording | None = None
        self._become(body, handle)

    def __repr__(self) -> str:
        return f"<walkbake.{type(self).__name__} at {self.position}>"

    def _become(self, body: Body, handle: capi.Handle) -> None:
        self._manner.apply(handle)
        self._body = body
        self._stage: Stage = body._stage
        self._handle = handle
        self._course: Step = _REST  #: What a frame of `follow` is in a trace.

    def _start_recording(self, start: object) -> Recording:
        actor = {"body": self._body._written, "start": start, **vars(self._manner)}
        self._recording = Recording({key: value for key, value in actor.items() if value is not None})
        self._stage.guard.recorded.add(self)
        return self._recording

    def _held(self) -> AbstractContextManager[Any]:
        """What a frame must hold."""
        return self._stage.guard.lock

    def _end_frame(self, step: Step, position: Point, is_whole: bool = False) -> Point:
        """Returns where the frame has left it."""
        if step is not self._course:
            self._course = _REST
        if self._recording:
            self._recording.add_frame(step, position, is_whole)
        return position

    def _note(self, step: Step) -> None:
        """Records a step that takes no time. A trace cannot resume a course after one, so the rest is a new course."""
        if self._recording:
            self._recording.add(step)
            if self._course is not _REST:
                self.set_course(self.course)

    def _forbid_in_trace(self, what: str) -> None:
        if self._recording:
            raise Error(f"a trace cannot hold {what}; save this one, and record another from there")

    @property
    def body(self) -> Body:
        return self._body

    @property
    def position(self) -> Point:
        with self._stage.guard.lock:
            at = capi.mover_position(self._handle)
        return at.x, at.y

    @property
    def step_end(self) -> Point:
        """Under tile movement, the centre of the cell that it is stepping into, from which to plan. Else `position`."""
        with self._stage.guard.lock:
            at = capi.mover_step_end(self._handle)
        return at.x, at.y

    @property
    def speed(self) -> float:
        """Pixels a frame, for all but `move`."""
        return self._manner.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        with self._stage.guard.lock:
            if speed != self.speed:
                self._forbid_in_trace("a change of speed, which move() does without")
            self._manner = Manner(speed, self._manner.slide, self._manner.diagonal)
            self._manner.apply(self._handle)

    def move(self, dx: float, dy: float, *, stop: bool = False) -> Travel:
        """Goes that many pixels, as for a stick. It slides along walls and round corners, unless it is to `stop`."""
        by = displacement(dx, dy)
        with self._held():
            return self._travelled(list(by), capi.mover_move(self._handle, *by, 1 if stop else 0), stop)

    def move_keys(self, dx: float, dy: float, *, stop: bool = False) -> Travel:
        """The same for arrow keys, which count by their signs, at its speed."""
        x, y = ((part > 0) - (part < 0) for part in displacement(dx, dy))
        keys = "+".join(key for key in (("", "right", "left")[x], ("", "down", "up")[y]) if key)
        with self._held():
            return self._travelled(keys or [0, 0], capi.mover_move_keys(self._handle, x, y, 1 if stop else 0), stop)

    def _travelled(self, move: object, done: Any, stop: bool) -> Travel:
        travel, handle = travel_of(done), self._handle
        # Under "stop" a replay stays at rest for all the frames of a step.
        at = self._end_frame({"move": move, "response": "stop"} if stop else {"move": move}, travel.position, stop)
        return travel if handle is self._handle else travel._replace(position=at, exact=at)

    def hold(self, dx: int, dy: int) -> Motion:
        """Holds a direction, whose length does not matter. Every version of walkbake gives the same pixels for it."""
        direction = [whole("dx", dx, -65536, 65536), whole("dy", dy, -65536, 65536)]
        with self._held():
            flags = capi.mover_hold(self._handle, *direction)
            return motion_of(self._end_frame({"hold": direction}, self.position), flags)

    def toward(self, target: Place) -> Motion:
        """Heads straight for a point, such as that under a mouse, and slides where something is in the way."""
        with self._held():
            at = self._stage.locate(target)
            # In a replay, heading for where one stands takes no frame.
            is_there = self.position == self._resting_place(at)
            capi.mover_set_course(self._handle, (capi.Point * 1)(at), 1)
            flags = capi.mover_follow(self._handle)
            capi.mover_set_course(self._handle, None, 0)
            step = _REST if is_there else {"toward": list(at), "keep_line": True}
            self._course = _REST
            return motion_of(self._end_frame(step, self.position, not is_there), flags)

    def set_course(self, points: Path | Iterable[Place]) -> None:
        """A path, or points to walk straight lines through, for `follow`. Any other kind of frame ends the course."""
        with self._stage.guard.lock:
            ahead = self._stage.locate_all(points.waypoints if isinstance(points, Path) else points).tolist()
            # As in a replay, the first leg begins where it stands.
            course = pixels("the course", [self.step_end, *ahead] if ahead else [])
            capi.mover_set_course(self._handle, course.ctypes.data, len(course))
            self._course = {"follow": ahead} if ahead else _REST
            if self._recording and ahead:
                self._recording.start_run()

    @property
    def course(self) -> list[Point]:
        """The points that it has yet to reach."""
        with self._stage.guard.lock:
            points, count = capi.mover_course(self._handle)
            return [xy(point) for point in points[:count]]

    def follow(self) -> Motion:
        """Goes on along its course."""
        with self._held():
            step, flags = self._course, capi.mover_follow(self._handle)
            motion = motion_of(self._end_frame(step, self.position), flags)
            if motion.finished:
                self._course = _REST
            return motion

    def _resting_place(self, at: Point) -> Point:
        """Under tile movement, the centre of that cell."""
        if not self._stage.has_tiles:
            return at
        (left, top), (width, height) = self._body.origin, self._body.cell_size
        return at[0] - (at[0] - left) % width + width // 2, at[1] - (at[1] - top) % height + height // 2

    def _recorded(self) -> Recording:
        if self._recording is None:
            raise Error("nothing was recorded; pass record=True")
        return self._recording

    def trace(self) -> dict[str, Any]:
        """What it has done, with the edits of its map, as a trace that expects it to get where it did."""
        with self._stage.guard.lock:
            return self._recorded().trace()

    def save_trace(self, file: File) -> None:
        """Writes that trace. List the file in a level's "traces", and `check` replays it."""
        with self._stage.guard.lock:
            FilePath(file).write_bytes(self._recorded().text().encode())


class Mover(Walker):
    """A body at a position, which moves frame by frame and never overlaps a wall. `Body.mover` makes one."""

    def __init__(self, body: Body, handle: capi.Handle, manner: Manner, record: bool) -> None:
        super().__init__(body, handle, manner)
        if record:
            # Left to itself, a replay would open the gates by their keys.
            gates = {gate.name: gate.shut for gate in self._stage.gates()}
            recording = self._start_recording(list(self.position))
            recording.add(*({"shut" if shut else "open": name} for name, shut in gates.items()))

    def place(self, at: Place) -> None:
        """Puts it at rest there, and ends its course."""
        with self._stage.guard.lock:
            self._forbid_in_trace("a jump")
            capi.mover_place(self._handle, *self._body._stand(at))
            self._course = _REST

    def clone(self) -> Mover:
        """A copy that will move exactly as it would, for prediction and rollback. The copy records nothing."""
        with self._stage.guard.lock:
            return Mover(self._body, capi.mover_clone(self._handle), self._manner, False)

    def __copy__(self) -> Mover:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Mover:
        return self.clone()
