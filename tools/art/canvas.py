"""Smooth shapes on a transparent layer, and the hero whom both levels share."""

from pathlib import Path
from typing import Sequence

from PIL import Image, ImageDraw

Point = tuple[float, float]
Colour = tuple[int, ...]

MAP_SIZE = (960, 640)
OVERSAMPLING = 4


class Canvas:
    """A later shape replaces what is under it, so overlapping shadows do not add up."""

    def __init__(self, size: tuple[int, int] = MAP_SIZE, background: Colour = (0, 0, 0, 0)) -> None:
        self.large = Image.new("RGBA", (size[0] * OVERSAMPLING, size[1] * OVERSAMPLING), background)
        self.pen = ImageDraw.Draw(self.large)

    @staticmethod
    def _box(x: float, y: float, w: float, h: float) -> list[float]:
        return [x * OVERSAMPLING, y * OVERSAMPLING, (x + w) * OVERSAMPLING - 1, (y + h) * OVERSAMPLING - 1]

    def rect(self, x: float, y: float, w: float, h: float, colour: Colour, radius: float = 0) -> None:
        self.pen.rounded_rectangle(self._box(x, y, w, h), radius * OVERSAMPLING, colour)

    def ellipse(self, x: float, y: float, rx: float, ry: float, colour: Colour) -> None:
        self.pen.ellipse(self._box(x - rx, y - ry, 2 * rx, 2 * ry), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.ellipse(x, y, radius, radius, colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self.pen.polygon([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points], colour)

    def stroke(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        for x, y in points:
            self.disc(x, y, width / 2, colour)
        self.pen.line([(x * OVERSAMPLING, y * OVERSAMPLING) for x, y in points], colour, round(width * OVERSAMPLING))

    def image(self) -> Image.Image:
        return self.large.convert("RGBa").reduce(OVERSAMPLING).convert("RGBA")

    def save(self, path: Path) -> None:
        self.image().save(path, optimize=True)


def curve(points: Sequence[Point], steps: int = 16) -> list[Point]:
    """A Catmull-Rom spline through the points."""
    ends = [points[0], *points, points[-1]]

    def between(a: float, b: float, c: float, d: float, t: float) -> float:
        return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2

    return [
        (between(a[0], b[0], c[0], d[0], step / steps), between(a[1], b[1], c[1], d[1], step / steps))
        for a, b, c, d in zip(ends, ends[1:], ends[2:], ends[3:])
        for step in range(steps + 1)
    ]


def shade(colour: Colour, amount: int) -> Colour:
    return tuple(max(0, min(255, channel + amount)) for channel in colour[:3])


def draw_hero(path: Path) -> None:
    """24x32, on a shadow of alpha 20."""
    hero = Canvas((24, 32))
    ink, tunic, skin, hair = (34, 32, 52), (58, 110, 214), (250, 208, 166), (148, 82, 44)
    hero.ellipse(12, 28, 12, 4, (0, 0, 0, 20))
    hero.rect(5, 22, 14, 10, ink, 3)
    hero.rect(0, 13, 24, 13, ink, 5)
    hero.rect(1, 14, 22, 11, shade(tunic, -30), 4)
    hero.rect(5, 14, 14, 12, tunic, 2)
    for x in (3, 21):
        hero.disc(x, 22.5, 2, skin)
    for x in (6, 13):
        hero.rect(x, 26, 5, 5, shade(hair, -30), 2)
    hero.rect(5, 22, 14, 2, shade(hair, -40))
    hero.rect(11, 22, 2, 2, (250, 214, 80))
    hero.disc(12, 8.5, 8.5, ink)
    hero.disc(12, 8.5, 7.5, hair)
    hero.ellipse(12, 11, 6, 4.6, skin)
    for eye in (9.5, 14.5):
        hero.ellipse(eye, 10.5, 0.9, 1.3, ink)
    hero.save(path)
