"""Three rooms of a garden. Each is one image, whose exact colours are its walls, doors, key and gate."""

from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from canvas import Canvas, Point, curve, shade

TILE = 32
SIZE = (18 * TILE, 12 * TILE)
# The colours of the legend. They are drawn without smoothing, and no other paint comes near them.
HEDGE, LEAF, WATER = "#1E4A32", "#2F6B3C", "#4FA8D8"
DOOR, KEY, GATE, STAIRS, ROSE = "#FFFFFF", "#FFD21E", "#7A3B1E", "#8C8CA8", "#E6326E"
GRASS, GRAVEL = (142, 190, 104), (226, 208, 164)

# `#` hedge, `D` a door, `G` the gate, `o` a bush.
PLANS = {
    "lawn": """\
##################
#................#
#..o..........o..#
#................D
#................D
#................D
#................#
#................#
#..o..........o..#
#................#
#................#
########DDD#######""",
    "maze": """\
##################
#....#...........#
#....#...........#
D....#..######...#
D....#..#....#...#
D.......#....#...#
#.......#....#...#
#..######..###...#
#.......#........#
#.......#........#
#.......#........#
##################""",
    "arbour": """\
########DDD#######
#................#
#..o..........o..#
#................#
########GGG#######
#................#
#................#
#................#
#................#
#................#
#................#
##################""",
}
WALKS: dict[str, list[list[Point]]] = {
    "lawn": [[(96, 176), (190, 160), (304, 176), (450, 150), (600, 144)], [(304, 176), (296, 280), (304, 400)]],
    "maze": [
        [(-20, 144), (90, 150), (150, 190), (222, 180), (230, 74), (360, 64), (488, 76), (496, 200), (480, 296)],
        [(480, 296), (400, 304), (326, 290), (322, 220), (350, 176)],
    ],
    "arbour": [[(304, -20), (304, 140), (304, 276)]],
}
PONDS: dict[str, list[tuple[int, int, int, int]]] = {
    "lawn": [(388, 250, 44, 34)],
    "maze": [],
    "arbour": [(124, 262, 62, 46), (466, 262, 52, 46)],
}


def tiles(room: str, kind: str) -> list[tuple[int, int]]:
    rows = PLANS[room].split("\n")
    return [(i * TILE, j * TILE) for j, row in enumerate(rows) for i, each in enumerate(row) if each == kind]


def ground(room: str, random: Random) -> Image.Image:
    canvas = Canvas(SIZE, GRASS)
    for x in range(0, SIZE[0], 2 * TILE):  # The mower's stripes.
        canvas.rect(x, 0, TILE, SIZE[1], shade(GRASS, 7))
    for _ in range(70):
        u, v = random.uniform(0, SIZE[0]), random.uniform(0, SIZE[1])
        petal = random.choice([(236, 226, 200), (226, 160, 200), (170, 150, 226)])
        for du, dv in ((-2, 0), (2, 0), (0, -2), (0, 2)):
            canvas.disc(u + du, v + dv, 1.6, petal)
        canvas.disc(u, v, 1.2, (226, 170, 90))
    for width, colour in ((46, shade(GRAVEL, -26)), (40, GRAVEL)):
        for walk in WALKS[room]:
            canvas.stroke(curve(walk), width, colour)
        for walk in WALKS[room][-1:] if room != "lawn" else []:
            canvas.disc(*walk[-1], width * 0.9, colour)
    for walk in WALKS[room]:
        for u, v in curve(walk):
            canvas.disc(u + random.uniform(-13, 13), v + random.uniform(-13, 13), 1.2, shade(GRAVEL, -30))
    for x, y, rx, ry in PONDS[room]:
        canvas.ellipse(x, y, rx + 6, ry + 6, (196, 196, 184))
    for x, y in tiles(room, "#"):
        canvas.rect(x + 3, y + 5, TILE + 2, TILE + 2, shade(GRASS, -34))
    for x, y in tiles(room, "o"):
        canvas.disc(x + 20, y + 22, 22, shade(GRASS, -34))
    return canvas.image().convert("RGB")


def disc(pen: ImageDraw.ImageDraw, x: int, y: int, radius: int, colour: str) -> None:
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


def draw_greenery(pen: ImageDraw.ImageDraw, room: str, random: Random) -> None:
    for x, y in tiles(room, "#"):
        pen.rectangle((x, y, x + TILE - 1, y + TILE - 1), HEDGE)
    for x, y in tiles(room, "o"):
        disc(pen, x + 16, y + 16, 22, HEDGE)
    for x, y in tiles(room, "#") + tiles(room, "o"):
        for _ in range(7):
            u, v = x + random.randint(6, 25), y + random.randint(6, 24)
            disc(pen, u, v + 2, 5, HEDGE)
            disc(pen, u, v, 4, LEAF)


def draw_doors(pen: ImageDraw.ImageDraw, room: str) -> None:
    """A white sill along the edge."""
    depth = 6
    for x, y in tiles(room, "D"):
        left = x + TILE - depth if x + TILE == SIZE[0] else x
        top = y + TILE - depth if y + TILE == SIZE[1] else y
        is_upright = x in (0, SIZE[0] - TILE)
        across, down = (depth, TILE) if is_upright else (TILE, depth)
        pen.rectangle((left, top, left + across - 1, top + down - 1), DOOR)


def draw_things(pen: ImageDraw.ImageDraw, room: str) -> None:
    """Each is one connected blob."""
    for x, y in tiles(room, "G"):
        pen.rectangle((x, y + 13, x + TILE - 1, y + 18), GATE)
        for picket in range(x + 2, x + TILE, 8):
            pen.polygon([(picket + dx, y + dy) for dx, dy in ((0, 27), (0, 6), (2, 3), (4, 6), (4, 27))], GATE)
    if room == "lawn":
        pen.rectangle((64, 152, 112, 200), outline=STAIRS, width=4)
        for step in range(72, 110, 9):
            pen.rectangle((step, 152, step + 5, 200), STAIRS)
    if room == "maze":
        pen.ellipse((332, 167, 350, 185), outline=KEY, width=5)
        for box in ((348, 174, 370, 178), (360, 178, 363, 185), (367, 178, 370, 187)):
            pen.rectangle(box, KEY)
    if room == "arbour":
        for dx, dy in ((0, 0), (0, -11), (10, -3), (6, 9), (-6, 9), (-10, -3)):
            disc(pen, 304 + dx, 276 + dy, 7, ROSE)


def draw(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for room in PLANS:
        random = Random(room)
        image = ground(room, random)
        pen = ImageDraw.Draw(image)
        for x, y, rx, ry in PONDS[room]:
            pen.ellipse((x - rx, y - ry, x + rx, y + ry), WATER)
        draw_greenery(pen, room, random)
        draw_doors(pen, room)
        draw_things(pen, room)
        image.save(folder / f"{room}.png", optimize=True)
