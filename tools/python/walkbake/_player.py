"""A player who obeys a game's keys, gates and links, by the rules that `check` proves it by."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, NoReturn

from . import _capi as capi
from ._body import Body
from ._error import Error
from ._map import Map
from ._mover import Diagonal, Manner, Walker
from ._program import Baked, File, bake
from ._results import Link, xy
from ._stage import Guard
from ._trace import Step
from ._values import Place, Point, encoded, listed, pixel, refusal, text, unknown, whole

_PIXEL = re.compile(r"(-?[0-9]{1,9}),(-?[0-9]{1,9})")


class Events(NamedTuple):
    points: list[str]  #: The names of those that he came onto, in order.
    links: list[Link]  #: Those that took him.
    barred: bool  #: A gate that he had no key for refused a step.
    gates_changed: bool  #: Some gate may have opened or shut, or he may hold another key.


class Player(Walker):
    """A mover whose every step obeys the rules. `play` makes one.

    He reaches keys, spends them on locks and trips switches, and his map's gates open and shut by themselves. A link
    that fires on touch takes him at once, and the paths of his `body` keep off those that they do not end on.
    A place in another map is "MAP:POINT" or "MAP:X,Y".
    """

    def __init__(self, files: Sequence[Baked], start: Place, body: str | None, manner: Manner, record: bool) -> None:
        self._guard = Guard()
        self._maps = [Map._open(file, self._guard) for file in files]
        self._numbers = {each.name: number for number, each in enumerate(self._maps)}
        table = [(file.content, len(file.content), encoded(each.name)) for file, each in zip(files, self._maps)]
        rules = capi.play_open((capi.PlayFile * len(table))(*table), len(table), 0)
        self._keys = [(text(name), number, xy(at)) for name, number, at in listed(capi.play_key_at, rules)]
        self._player = capi.player_create(rules)
        self._body_name = body
        self._bodies: dict[int, Body] = {}
        self._news = Events([], [], False, False)

        # A point without MAP: lies in the first map that has it.
        having = (number for number, each in enumerate(self._maps) if isinstance(start, str) and start in each.points)
        self._number = next(having, 0)
        super().__init__(*self._land(*self._locate(start)), manner)
        self._hear()
        if record:
            self._start_recording(self._written(self._number, self.position))

    def _locate(self, place: Place) -> tuple[int, Point]:
        """The number of a map, and a pixel of it."""
        number = self._number
        if isinstance(place, str) and place not in self.map.points and ":" in place:
            name, _, place = place.partition(":")
            if name not in self._numbers:
                raise unknown("map", name, self._numbers)
            number = self._numbers[name]
        written = _PIXEL.fullmatch(place) if isinstance(place, str) else None
        return number, pixel(map(int, written.groups())) if written else self._maps[number]._stage.locate(place)

    def _written(self, number: int, at: Point) -> str:
        return (f"{self._maps[number].name}:" if len(self._maps) > 1 else "") + "%d,%d" % at

    def _land(self, number: int, at: Point) -> tuple[Body, capi.Handle]:
        level = self._maps[number]
        if number not in self._bodies:
            self._bodies[number] = level.body(self._body_name)
            self._bodies[number]._player = self._player
        body = self._bodies[number]
        mover = capi.player_enter(self._player, number, level._stage.handle, body._handle, *at)
        self._number = number
        return body, mover

    def _hear(self) -> Link | None:
        """Adds what has happened to his news. Returns the link that has fired, if one has."""
        events, news = capi.player_events(self._player), self._news
        news.points.extend(self._stage.all_points[point][0] for point in events.points[: events.point_count])
        barred, gates_changed = news.barred or events.barred, news.gates_changed or events.gates_changed
        self._news = Events(news.points, news.links, barred, gates_changed)
        return self.map.links[int(events.links[0])] if events.link_count > 0 else None

    def _go_through(self, link: Link, has_fired: bool) -> None:
        if link.to is None or link.to_map not in self._numbers:
            raise Error(f'the link at {link.at} leads to "{link.to_map}", which was not given to play()', "missing")
        self._become(*self._land(self._numbers[link.to_map], link.to))
        self._news.links.append(link)
        self._hear()
        if self._recording:
            self._recording.add_link(link.number, self._written(self._number, self.position), has_fired)

    def _held(self) -> AbstractContextManager[Any]:
        return self._guard.editing()

    def _end_frame(self, step: Step, position: Point, is_whole: bool = False) -> Point:
        super()._end_frame(step, position, is_whole)
        link = self._hear()
        if link is None:
            return position
        self._go_through(link, has_fired=True)
        return self.position

    @property
    def map(self) -> Map:
        """The one that he is in."""
        return self._maps[self._number]

    @property
    def maps(self) -> dict[str, Map]:
        return {each.name: each for each in self._maps}

    def events(self) -> Events:
        """What has happened since this was last asked."""
        with self._guard.lock:
            news, self._news = self._news, Events([], [], False, False)
        return news

    @property
    def links(self) -> list[Link]:
        """Those that he may choose to take from where he is."""
        with self._guard.lock:
            links, count = capi.player_links(self._player)
            return [self.map.links[number] for number in links[:count]]

    def take(self, link: Link) -> None:
        with self._held():
            if link not in self.links:
                raise refusal("the link to take", "one of his links", link)
            self._go_through(link, has_fired=False)

    def enter(self, place: Place) -> None:
        """Puts him there, or else at the nearest free position. He reaches what he is on, and no link fires."""
        with self._held():
            self._forbid_in_trace("a jump")
            self._become(*self._land(*self._locate(place)))
            self._hear()

    def has_reached(self, point: str) -> bool:
        """Whether he has come onto a point of that name."""
        with self._guard.lock:
            number, _ = self._locate(point)
            stage = self._maps[number]._stage
            wanted = point if point in stage.points else str(point).partition(":")[2]
            if wanted not in stage.points:
                raise unknown("point", point, stage.points)
            return any(
                capi.player_has_reached(self._player, number, index)
                for index, (name, _) in enumerate(stage.all_points)
                if name == wanted
            )

    def _key_at(self, place: Place) -> int:
        where = self._locate(place)
        for key, (_, number, at) in enumerate(self._keys):
            if (number, at) == where:
                return key
        raise Error(f"no gate or link has {place!r} for a key", "missing")

    def has_key(self, key: Place) -> bool:
        """Whether he has reached it or was given it, even if it is spent."""
        with self._guard.lock:
            return bool(capi.player_has_key(self._player, self._key_at(key)))

    def give_key(self, key: Place) -> None:
        """Gates and links behave as if he had come onto it."""
        with self._held():
            capi.player_give_key(self._player, self._key_at(key))
            self._hear()
            self._note({"give": self._written(*self._locate(key))})

    def save(self) -> list[int]:
        """His progress as plain numbers, to keep as JSON. They do not say where he is."""
        with self._guard.lock:
            words, count = capi.player_save(self._player)
            return list(words[:count])

    def load(self, progress: Iterable[int]) -> None:
        """Puts what `save` gave in place of his progress. To resume a game, start or `enter` where he was first."""
        if not isinstance(progress, Iterable):
            raise refusal("progress", "the list that save() gave", progress)
        words = [whole("each number of the progress", word, 0, 2**32 - 1) for word in progress]
        with self._held():
            self._forbid_in_trace("a saved game")
            capi.player_load(self._player, (ctypes.c_uint32 * len(words))(*words), len(words))
            self._hear()

    def __copy__(self) -> NoReturn:
        raise TypeError("a Player cannot be copied; use save() and load()")


def play(
    *files: File,
    start: Place = "spawn",
    body: str | None = None,
    speed: float = 4,
    slide: int | None = None,
    diagonal: Diagonal = "normalized",
    record: bool = False,
    **options: object,
) -> Player:
    """Starts a game of a level, a world, or the .wbk files of all its maps.

    `body` is the name of one of theirs, or a shape such as "24x32". The rest is as for `Body.mover` and `load`.
    """
    manner = Manner(speed, slide, diagonal)
    return Player(bake(files, options), start, body, manner, record)
