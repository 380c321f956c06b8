"""What a path costs from Python: beside the same searches in a loop in C, and beside scikit-image."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from skimage.graph import route_through_array

import walkbake as wb
from walkbake import _capi as capi

SIDE, CELL = 2048, 8
Trips = list[tuple[wb.Point, wb.Point]]


def boulder_field(random: np.random.Generator) -> wb.Map:
    level = wb.Map(np.zeros((SIDE, SIDE), np.bool_))
    for _ in range(250):
        level.fill("ellipse:%dx%d" % tuple(random.integers(32, 128, 2)), random.integers(0, SIDE, 2))
    return level


def trips_of(hero: wb.Body, random: np.random.Generator, reach: int, count: int) -> Trips:
    """Between the middles of cells, so that the peer is asked the same."""
    grid = hero.grid
    trips: Trips = []
    while len(trips) < count:
        start = random.integers(0, len(grid), 2)
        goal = np.clip(start + random.integers(-reach // CELL, reach // CELL, 2), 0, len(grid) - 1)
        x, y, to_x, to_y = (np.hstack([start, goal]) * CELL + CELL // 2).tolist()
        if grid[start[1], start[0]] == grid[goal[1], goal[0]] == 0 and hero.path((x, y), (to_x, to_y)):
            trips.append(((x, y), (to_x, to_y)))
    return trips


def best_times(jobs: list[Callable[[], object]], rounds: int) -> list[float]:
    """The jobs take turns, so that a busy spell falls on all alike."""
    best = [math.inf] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[number] = min(best[number], time.process_time() - start)
    return best


def print_row(work: str, measure: str, value: float, most: float | None = None) -> None:
    target = "" if most is None else f"≤ {most}" + ("" if value <= most else ", **missed**")
    print(f"| {work} | {measure} | {value:.{2 if value < 10 else 1 if value < 100 else 0}f} | {target} |", flush=True)


def against_c(work: str, hero: wb.Body, trips: Trips) -> None:
    ends = np.array(trips, np.int32)
    finder, answers = capi.pathfinder_create(hero._handle), (capi.Path * len(trips))()

    def in_c() -> None:
        capi.pathfinder_find_all(finder, ends.ctypes.data, len(trips), 0, answers)

    def in_python() -> None:
        for start, goal in trips:
            hero.path(start, goal)

    def with_waypoints() -> None:
        for start, goal in trips:
            hero.path(start, goal).waypoints  # type: ignore[union-attr]

    times = best_times([in_c, in_python, with_waypoints, lambda: hero.costs(ends[:, 0], ends[:, 1])], 100)
    if [answer.cost for answer in answers] != [path and path.cost for path in (hero.path(*trip) for trip in trips)]:
        sys.exit("benchmark failed: the answers differ: C and Python")
    c, python, listed, batch = (each / len(trips) * 1e6 for each in times)
    print_row(work, "µs from C", c)
    print_row(work, "µs more from Python", python - c, 3)
    print_row(work, "µs more, with its waypoints read as tuples", listed - c, 3)
    print_row(work, "µs more in a batch of `costs`", batch - c)


def against_scikit_image(work: str, hero: wb.Body, trips: Trips) -> None:
    """Its 8-way paths cut corners, so only its 4-way costs can be held equal."""
    ground: NDArray[np.float64] = np.where(hero.grid == 0, 1.0, -1.0)

    def peer(diagonals: bool) -> list[float]:
        cells = [[(y // CELL, x // CELL) for x, y in trip] for trip in trips]
        return [route_through_array(ground, *ends, fully_connected=diagonals)[1] for ends in cells]

    if not np.allclose(peer(False), hero.costs(*np.array(trips).swapaxes(0, 1), moves=4)):
        sys.exit("benchmark failed: the answers differ: walkbake and scikit-image")
    ours, theirs = best_times([lambda: [hero.path(*trip) for trip in trips], lambda: peer(True)], 3)
    print_row(work, "speed against scikit-image's `route_through_array`", theirs / ours)


def main() -> None:
    random = np.random.default_rng(1)
    hero = boulder_field(random).body((16, 16), cell=CELL)
    print(
        f"\n### Paths from Python, on {SIDE // CELL}² cells\n\n| Work | Measure | Value | Target |\n|---|---|--:|---|"
    )
    for work, reach in (("within 200 px", 200), ("across the map", SIDE // 2)):
        trips = trips_of(hero, random, reach, 200)
        against_c(work, hero, trips)
        against_scikit_image(work, hero, trips[:30])


if __name__ == "__main__":
    main()
