"""The tiles of the valley sample, and what each means to a walker."""

import random
from pathlib import Path
from typing import Callable

from PIL import Image

from canvas import Canvas, Colour, shade

SIDE = 32
COLUMNS = 8

GRASS = (122, 178, 92)
SAND = (222, 196, 140)
WATER = (84, 156, 214)
WOOD = (168, 118, 70)
STONE = (150, 152, 164)
ROOF = (190, 84, 66)
PLASTER = (240, 226, 196)
SHADOW = (20, 30, 20, 60)

Painter = Callable[[Canvas], None]


def speckled(base: Colour, seed: int, count: int = 7) -> Painter:
    def paint(tile: Canvas) -> None:
        chance = random.Random(seed)
        tile.rect(0, 0, SIDE, SIDE, base)
        for _ in range(count):
            tile.ellipse(chance.uniform(3, 29), chance.uniform(3, 29), 1.6, 0.8, shade(base, chance.choice((-12, 12))))

    return paint


def coursed(base: Colour, height: int, length: int) -> Painter:
    """Planks, bricks or roof tiles."""

    def paint(tile: Canvas) -> None:
        chance = random.Random(height * length)
        tile.rect(0, 0, SIDE, SIDE, shade(base, -32))
        for row, y in enumerate(range(0, SIDE, height)):
            for x in range(-(length // 2) * (row % 2), SIDE, length):
                tile.rect(x + 0.5, y + 0.5, length - 1, height - 1, shade(base, chance.randint(-7, 7)), 1)

    return paint


def water(tile: Canvas) -> None:
    tile.rect(0, 0, SIDE, SIDE, WATER)
    for x, y in ((4, 8), (17, 22)):
        tile.stroke([(x, y), (x + 3, y - 1.5), (x + 7, y), (x + 10, y - 1.5)], 1.2, shade(WATER, 46))


def tree(tile: Canvas) -> None:
    tile.ellipse(17, 28, 12, 3.5, SHADOW)
    tile.rect(13.5, 20, 5, 10, shade(WOOD, -50), 1.5)
    for lift, spread in ((-66, 0.0), (-46, 1.6), (-24, 4.5)):
        for x, y, radius in ((9, 16, 8.5), (23, 16, 8.5), (16, 9.5, 9.2)):
            tile.disc(x - spread / 3, y - spread / 2, radius - spread, shade(GRASS, lift))


def rock(tile: Canvas) -> None:
    tile.ellipse(17, 26, 14, 4.5, SHADOW)
    tile.polygon([(3, 25), (5, 12), (13, 5), (24, 7), (30, 17), (28, 27), (14, 29)], shade(STONE, -36))
    tile.polygon([(5, 20), (7, 12), (13, 7), (23, 9), (25, 17), (14, 22)], shade(STONE, 14))


def flowers(tile: Canvas) -> None:
    for x, y, petal in ((8, 10, (255, 255, 255)), (22, 15, (250, 150, 190)), (12, 24, (255, 226, 110))):
        for dx, dy in ((-2, 0), (2, 0), (0, -2), (0, 2)):
            tile.disc(x + dx, y + dy, 1.5, petal)
        tile.disc(x, y, 1.1, (236, 150, 50))


def ledge(tile: Canvas) -> None:
    tile.rect(0, 12, SIDE, 17, SHADOW)
    tile.rect(0, 12, SIDE, 13, shade(WOOD, -26))
    for x in range(2, SIDE, 8):
        tile.rect(x, 17, 2, 8, shade(WOOD, -48))
        tile.ellipse(x + 2, 12, 4.4, 3.4, shade(GRASS, -18))


def steps(tile: Canvas) -> None:
    for y in range(0, SIDE, 8):
        tile.rect(2, y, 28, 8, shade(STONE, -30))
        tile.rect(2, y, 28, 5.5, shade(STONE, 34))


def bridge(tile: Canvas) -> None:
    for x in range(0, SIDE, 8):
        tile.rect(x + 0.4, 3, 7.2, 26, shade(WOOD, 16 + x % 16), 1)
    for y in (1, 28):
        tile.rect(0, y, SIDE, 3, shade(WOOD, -44))


def house_front(tile: Canvas) -> None:
    tile.rect(0, 0, SIDE, SIDE, PLASTER)
    tile.rect(0, 0, SIDE, 4, shade(PLASTER, -56))
    tile.rect(0, 28, SIDE, 4, shade(STONE, -10))
    tile.rect(9, 9, 14, 14, shade(WOOD, -40), 2)
    for x in (10.5, 16.5):
        tile.rect(x, 10.5, 5, 11, (176, 220, 246), 1)


def doorway(tile: Canvas) -> None:
    tile.rect(0, 0, SIDE, SIDE, PLASTER)
    tile.rect(0, 0, SIDE, 4, shade(PLASTER, -56))
    tile.rect(5, 6, 22, 34, shade(WOOD, -56), 9)
    tile.rect(8, 9, 16, 31, (58, 42, 40), 7)


def barrel(tile: Canvas) -> None:
    tile.ellipse(17, 27, 12, 4, SHADOW)
    tile.rect(6, 6, 20, 23, shade(WOOD, -18), 7)
    for y in (14, 22):
        tile.rect(6, y, 20, 2, shade(STONE, -56))
    tile.ellipse(16, 8.5, 9, 4.4, shade(WOOD, 26))


def table(tile: Canvas) -> None:
    tile.disc(17, 18, 13.5, SHADOW)
    tile.disc(16, 15.5, 13.5, shade(WOOD, -54))
    tile.disc(16, 15, 12, shade(WOOD, -20))
    tile.disc(12, 13, 4, (246, 244, 236))
    tile.disc(21, 18, 2.4, (236, 190, 70))


def key(tile: Canvas) -> None:
    gold = (255, 208, 60)
    tile.ellipse(16, 24, 11, 2.6, SHADOW)
    tile.stroke([(12, 15), (26, 15), (26, 20)], 3, gold)
    tile.stroke([(21, 15), (21, 19)], 2.6, gold)
    tile.disc(9, 15, 5.5, gold)
    tile.disc(9, 15, 2.4, shade(WOOD, -10))


def chest(tile: Canvas) -> None:
    tile.ellipse(17, 27, 14, 3.6, SHADOW)
    tile.rect(4, 8, 24, 20, (236, 186, 60), 4)
    for y, height in ((10, 6), (18, 8)):
        tile.rect(6, y, 20, height, shade(ROOF, -36), 2)
    tile.rect(14, 14, 4, 7, (255, 232, 140), 1)


def portcullis(tile: Canvas) -> None:
    for x in range(3, SIDE, 8):
        tile.rect(x, 0, 2.6, 31, (52, 54, 66), 1)
    for y in (7, 20):
        tile.rect(0, y, SIDE, 2.6, (72, 74, 88))


# By the letter that stands for it in a map: how it is painted, and its one property that is true.
TILES: dict[str, tuple[Painter, str]] = {
    ".": (speckled(GRASS, 1), ""),
    ",": (speckled(GRASS, 2), ""),
    ":": (speckled(SAND, 3), ""),
    "~": (water, "solid"),
    "_": (coursed(shade(WOOD, 34), 8, 32), ""),
    "-": (coursed(shade(STONE, 44), 16, 16), ""),
    "#": (coursed(shade(STONE, -50), 8, 16), "solid"),
    "^": (coursed(ROOF, 8, 8), "solid"),
    "H": (house_front, "solid"),
    "D": (doorway, ""),
    "T": (tree, "solid"),
    "o": (rock, "solid"),
    "*": (flowers, ""),
    "v": (ledge, "ledge"),
    "s": (steps, ""),
    "=": (bridge, "bridge"),
    "b": (barrel, "solid"),
    "t": (table, "solid"),
    "k": (key, ""),
    "c": (chest, "solid"),
    "g": (portcullis, ""),
}


def draw_tiles(folder: Path) -> None:
    sheet = Image.new("RGBA", (COLUMNS * SIDE, -(-len(TILES) // COLUMNS) * SIDE))
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<tileset version="1.10" name="valley" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{len(TILES)}"'
        f' columns="{COLUMNS}">',
        f' <image source="tiles.png" width="{sheet.width}" height="{sheet.height}"/>',
    ]
    for number, (paint, trait) in enumerate(TILES.values()):
        tile = Canvas((SIDE, SIDE))
        paint(tile)
        sheet.paste(tile.image(), (number % COLUMNS * SIDE, number // COLUMNS * SIDE))
        if trait:
            lines.append(
                f' <tile id="{number}"><properties>'
                f'<property name="{trait}" type="bool" value="true"/></properties></tile>'
            )
    sheet.save(folder / "tiles.png", optimize=True)
    (folder / "tiles.tsx").write_text("\n".join([*lines, "</tileset>", ""]))
