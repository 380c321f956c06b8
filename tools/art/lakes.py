"""A level of curves: two lakes joined by a river, a bridge, a marsh and a forest."""

import math
from pathlib import Path
from random import Random

from canvas import MAP_SIZE, Canvas, Colour, Point, curve, draw_hero, shade
from PIL import Image, ImageFilter

GRASS = (134, 190, 96)
RIVER = curve([(610, -30), (590, 70), (540, 170), (496, 270), (484, 330), (470, 400), (420, 490), (430, 670)])
LAKES = [(560, 150, 118, 76, 0.6), (392, 492, 138, 74, 2.1)]
ROADS = [
    curve([(120, 500), (150, 410), (250, 372), (350, 326), (430, 316), (550, 316), (650, 330), (760, 270), (822, 176)]),
    curve([(650, 330), (690, 400), (730, 470), (810, 500)]),
    curve([(250, 372), (226, 280), (196, 200), (170, 150)]),
]
GROVES = [
    (318, 196, 36), (350, 226, 28), (312, 238, 26), (110, 300, 30), (78, 290, 30), (620, 488, 30), (640, 462, 22),
    (826, 376, 32), (864, 368, 30), (716, 110, 30), (690, 84, 30), (226, 560, 28),
]  # fmt: skip
ROCKS = [(600, 404, 15), (250, 462, 13)]


def blob(x: float, y: float, rx: float, ry: float, phase: float) -> list[Point]:
    angles = [math.tau * i / 120 for i in range(120)]
    swell = [1 + 0.09 * math.sin(3 * a + phase) + 0.05 * math.sin(5 * a + 2 * phase) for a in angles]
    return [(x + rx * s * math.cos(a), y + ry * s * math.sin(a)) for a, s in zip(angles, swell)]


def paint_water(canvas: Canvas, margin: float, colour: Colour) -> None:
    canvas.stroke(RIVER, 64 + 2 * margin, colour)
    for x, y, rx, ry, phase in LAKES:
        canvas.polygon(blob(x, y, rx + margin, ry + margin, phase), colour)


def ground(random: Random) -> Canvas:
    canvas = Canvas(background=GRASS)
    for _ in range(46):
        x, y, size = random.uniform(0, 960), random.uniform(0, 640), random.uniform(24, 70)
        canvas.polygon(blob(x, y, size * 1.4, size, x), shade(GRASS, random.choice((-6, 6))))
    for _ in range(420):
        x, y = random.randrange(960), random.randrange(640)
        canvas.stroke([(x - 2, y - 3), (x, y), (x + 2, y - 4)], 1, shade(GRASS, -28))
    for _ in range(130):
        x, y = random.randrange(960), random.randrange(640)
        canvas.disc(x, y, 2.2, random.choice(((255, 250, 240), (255, 224, 110), (244, 168, 196))))
        canvas.disc(x, y, 0.8, (232, 160, 50))
    for width, colour in ((34, (176, 176, 104)), (28, (218, 192, 138))):
        for road in ROADS:
            canvas.stroke(road, width, colour)
    for road in ROADS:
        for x, y in road[::3]:
            canvas.ellipse(x + random.uniform(-10, 10), y + random.uniform(-9, 9), 2, 1.3, (196, 168, 118))
    paint_water(canvas, 11, (232, 216, 164))
    for i in range(9):  # The camp's fire.
        canvas.disc(96 + 11 * math.cos(i * math.tau / 9), 524 + 11 * math.sin(i * math.tau / 9), 3.6, (140, 140, 146))
    for radius, colour in ((8, (92, 66, 52)), (5.5, (240, 120, 44)), (3, (255, 220, 100))):
        canvas.disc(96, 524, radius, colour)
    for radius, colour in ((32, (150, 156, 150)), (29, (204, 206, 198)), (20, (176, 182, 178)), (17, (214, 216, 208))):
        canvas.disc(824, 168, radius, colour)  # The shrine.
    star = [(i * math.tau / 16, 13 if i % 2 == 0 else 5) for i in range(16)]
    canvas.polygon([(824 + r * math.cos(a), 168 + r * math.sin(a)) for a, r in star], (226, 178, 62))
    return canvas


def water(random: Random) -> Canvas:
    canvas = Canvas()
    for margin, colour in ((0, (214, 240, 240)), (-2.5, (112, 196, 222)), (-13, (84, 170, 214)), (-27, (66, 148, 202))):
        paint_water(canvas, margin, colour)
    for x, y, rx, ry, _ in LAKES:
        for _ in range(16):
            u, v = x + random.uniform(-0.62, 0.55) * rx, y + random.uniform(-0.58, 0.58) * ry
            canvas.stroke(curve([(u, v), (u + 4, v - 1.5), (u + 8, v), (u + 12, v - 1.5)], 3), 1.2, (170, 220, 240))
    for x, y in ((304, 476), (318, 466), (314, 488), (630, 168), (618, 180)):
        canvas.ellipse(x, y, 6.5, 5, (76, 158, 92))
        canvas.disc(x + 1, y - 1, 1.8, (250, 214, 228))
    return canvas


def bridge(random: Random) -> Canvas:
    canvas = Canvas()
    canvas.rect(436, 288, 104, 56, (96, 62, 40))
    for x in range(437, 539, 8):
        canvas.rect(x, 289, 6.8, 54, shade((190, 138, 84), random.randint(-12, 12)))
    for y in (288, 340):
        canvas.rect(436, y, 104, 4, (122, 80, 48))
    return canvas


def marsh(random: Random) -> Canvas:
    canvas = Canvas()
    canvas.polygon(blob(668, 246, 66, 40, 4), (104, 146, 88))
    for _ in range(9):
        x, y = 668 + random.uniform(-42, 42), 246 + random.uniform(-22, 22)
        canvas.polygon(blob(x, y, random.uniform(7, 14), random.uniform(4, 7), x), (98, 152, 146))
    for _ in range(26):
        x, y = 668 + random.uniform(-48, 48), 250 + random.uniform(-22, 24)
        canvas.stroke([(x, y), (x + 1, y - 7)], 1.1, (62, 100, 58))
        canvas.ellipse(x + 1, y - 8, 1.2, 2.4, (112, 76, 48))
    return canvas


def forest_edge(random: Random) -> list[tuple[float, float, float]]:
    """Two rows of trees round the map, close enough to leave no gap."""
    trees = []
    for inset, spacing in ((-2, 30), (26, 34)):
        spots = [(x, y) for x in range(0, 990, spacing) for y in (inset, 640 - inset)]
        spots += [(x, y) for y in range(0, 670, spacing) for x in (inset, 960 - inset)]
        trees += [(x + random.uniform(-3, 3), y + random.uniform(-5, 5), random.uniform(27, 33)) for x, y in spots]
    return trees


def trees(random: Random) -> Image.Image:
    """With soft shadows of alpha 60 at most."""
    canvas, shadows = Canvas(), Canvas()
    for x, y, r in ROCKS:
        shadows.disc(x + 4, y + 5, r, (0, 0, 0, 60))
        canvas.polygon(blob(x, y, r * 1.15, r, x), (98, 102, 114))
        canvas.polygon(blob(x - 1, y - 2, r * 0.95, r * 0.76, x), (150, 154, 164))
        canvas.ellipse(x - 4, y - 5, r * 0.42, r * 0.26, (186, 190, 196))
    for u, v, size in sorted([*forest_edge(random), *GROVES], key=lambda tree: tree[1]):
        leaves = random.choices([(52, 122, 72), (44, 108, 74), (72, 136, 64), (204, 130, 56)], [8, 6, 5, 1])[0]
        shadows.disc(u + 8, v + 10, size, (0, 0, 0, 60))
        turn = random.uniform(0, math.tau)
        for scale, lift, light in ((1, 0, -26), (0.92, 0.03, 0), (0.66, 0.15, 16), (0.36, 0.3, 34)):
            cx, cy, radius = u - lift * size, v - lift * size, size * scale
            canvas.disc(cx, cy, radius * 0.8, shade(leaves, light))
            for lobe in range(9):
                a = turn + lobe * math.tau / 9
                centre = cx + 0.64 * radius * math.cos(a), cy + 0.64 * radius * math.sin(a)
                canvas.disc(*centre, 0.36 * radius, shade(leaves, light))
    layer = Image.new("RGBA", MAP_SIZE)
    layer.putalpha(shadows.image().getchannel("A").filter(ImageFilter.GaussianBlur(4)))
    return Image.alpha_composite(layer, canvas.image())


def draw(folder: Path) -> None:
    for paint in (ground, water, bridge, marsh):
        paint(Random(paint.__name__)).save(folder / f"{paint.__name__}.png")
    trees(Random("trees")).save(folder / "trees.png", optimize=True)
    draw_hero(folder / "hero.png")
