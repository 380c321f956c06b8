"""A level of straight walls, and a revision of it with the mistakes that `check` finds."""

from pathlib import Path
from random import Random

from canvas import Canvas, draw_hero, shade

TILE = 32
# `#` wall, `.` flagstones, `,` boards, `o` a pillar, `c` a crate, `s` shelves. Blanks lie outside.
PLAN = """\
                              
                              
  #########      ###########  
  #sssssss#      #.........#  
  #,,,,,,,########.........#  
  #,,,,,,,,................#  
  #,,,,,,,,................#  
  #,,,,,,,###..###.........#  
  ####..#####..#############  
  #......#..........#......#  
  #......#..........#......#  
  #.........o....o.........#  
  #........................#  
  #......#..........#......#  
  #......#..o....o..#......#  
  #cc....#..........#......#  
  #cc....#..........#.....c#  
  ##########################  
                              
                              """.split("\n")
FLOOR, BOARDS, STONE, GOLD = (150, 146, 152), (170, 128, 88), (74, 78, 104), (244, 200, 72)


def tiles(kinds: str) -> list[tuple[int, int]]:
    return [(i * TILE, j * TILE) for j, row in enumerate(PLAN) for i, kind in enumerate(row) if kind in kinds]


def floor() -> Canvas:
    random = Random("floor")
    canvas = Canvas(background=(26, 26, 38))
    for x, y in tiles(".oc#"):
        canvas.rect(x, y, TILE, TILE, shade(FLOOR, -26))
        colour = shade(FLOOR, random.randint(-7, 7))
        canvas.rect(x + 1, y + 1, 31, 31, shade(colour, 10), 2)
        canvas.rect(x + 2, y + 2, 30, 30, colour, 2)
        if random.random() < 0.12:
            u, v = x + random.randint(6, 16), y + random.randint(8, 18)
            canvas.stroke([(u, v), (u + 5, v + 3), (u + 7, v + 8), (u + 12, v + 9)], 0.8, shade(colour, -30))
    for x, y in tiles(",s"):
        canvas.rect(x, y, TILE, TILE, shade(BOARDS, -40))
        for board in range(4):
            joint = 1 if (x // TILE + board) % 2 == 0 else 0
            canvas.rect(x + joint, y + 8 * board, TILE - joint, 7, shade(BOARDS, random.randint(-6, 6)))
    for inset, colour in ((0, (104, 34, 48)), (3, (214, 168, 76)), (5, (150, 48, 60))):  # The hall's carpet.
        canvas.rect(432 + inset, 320 + inset, 96 - 2 * inset, 192 - 2 * inset, colour, 2)
    for y in range(352, 500, 43):
        canvas.polygon([(480, y - 14), (496, y), (480, y + 14), (464, y)], (214, 168, 76))
        canvas.polygon([(480, y - 9), (490, y), (480, y + 9), (470, y)], (104, 34, 48))
    canvas.rect(796, 124, 56, 72, (58, 58, 76), 2)  # The stairs out.
    for step in range(6):
        canvas.rect(799 + step * 8.5, 127, 7.5, 66, shade((132, 134, 142), step * 20))
    for _ in range(70):  # The vault's gold.
        cx, cy = random.gauss(800, 15), random.gauss(400, 20)
        canvas.disc(cx, cy, 3.6, shade(GOLD, -70))
        canvas.disc(cx - 0.4, cy - 0.4, 2.8, shade(GOLD, random.randint(-10, 16)))
    for radius, colour in ((24, (96, 148, 190)), (22, FLOOR), (16, (96, 148, 190)), (14.5, FLOOR)):
        canvas.disc(176, 400, radius, colour)  # Where the hero arrives.
    return canvas


def crate(canvas: Canvas, x: int, y: int, w: int = TILE, h: int = TILE) -> None:
    canvas.rect(x, y, w, h, (84, 56, 36))
    canvas.rect(x + 1, y + 1, w - 2, h - 2, (196, 146, 84))
    canvas.rect(x + 5, y + 5, w - 10, h - 10, (158, 110, 62))
    canvas.stroke([(x + 6, y + 6), (x + w - 6, y + h - 6)], 4, (196, 146, 84))


def walls(missing: tuple[tuple[int, int], ...] = ()) -> Canvas:
    """With shadows of alpha 56."""
    random = Random("walls")
    canvas = Canvas()
    standing = [tile for tile in tiles("#") if tile not in missing]
    for x, y in standing + tiles("cs"):
        canvas.rect(x, y, TILE + 5, TILE + 7, (0, 0, 0, 56))
    for x, y in tiles("o"):
        canvas.disc(x + 21, y + 23, 16, (0, 0, 0, 56))
        for shift, radius, light in ((0, 16, -24), (0, 14.5, 30), (1, 11, 10), (1.5, 9, 62)):
            canvas.disc(x + 16 - shift, y + 16 - shift, radius, shade(STONE, light))
    for x, y in standing:
        canvas.rect(x, y, TILE, TILE, shade(STONE, -30))
        for course in range(4):
            for left, right in ((0, 15), (16, 31)) if course % 2 == 0 else ((0, 7), (8, 23), (24, 32)):
                light = Random(f"{x + left} {y} {course}").randint(-6, 10) if right - left > 8 else 0
                canvas.rect(x + left, y + 8 * course, right - left, 7, shade(STONE, light))
        if (x, y - TILE) not in standing:
            canvas.rect(x, y, TILE, 3, shade(STONE, 48))
    for x, y in tiles("c"):
        crate(canvas, x, y)
    for x, y in tiles("s"):
        canvas.rect(x, y, TILE, TILE, (78, 50, 36))
        for shelf in (14, 29):
            for book in range(7):
                height = random.randint(8, 12)
                cover = random.choice(((170, 64, 64), (70, 116, 166), (84, 142, 96), (214, 178, 96)))
                canvas.rect(x + 2 + 4 * book, y + shelf - height, 3.4, height, cover)
    return canvas


def door() -> Canvas:
    canvas = Canvas((16, 64))
    canvas.rect(0, 0, 16, 64, (70, 20, 28))
    for x in (1, 6, 11):
        canvas.rect(x, 1, 4, 62, (204, 56, 60))
    for y in (9, 51):
        canvas.rect(0, y, 16, 4, (58, 58, 70))
    canvas.disc(8, 32, 5, GOLD)
    canvas.disc(8, 32, 1.8, (70, 20, 28))
    return canvas


def key() -> Canvas:
    canvas = Canvas((28, 16))
    for edge, colour in ((1.2, (70, 20, 28)), (0, (236, 72, 72))):
        canvas.disc(7, 8, 5.5 + edge, colour)
        for line in ([(8, 8), (25, 8)], [(19, 8), (19, 12)], [(24, 8), (24, 13)]):
            canvas.stroke(line, 2.6 + 2 * edge, colour)
    canvas.disc(7, 8, 2.4, GOLD)
    return canvas


def draw(folder: Path) -> None:
    for name, canvas in {"floor": floor(), "walls": walls(), "door": door(), "key": key()}.items():
        canvas.save(folder / f"{name}.png")
    draw_hero(folder / "hero.png")


def draw_broken(folder: Path) -> None:
    canvas = walls(missing=((2 * TILE, 11 * TILE), (2 * TILE, 12 * TILE)))  # A leak.
    crate(canvas, 544, 160, 32, 35)  # Leaves 29 pixels of the door to the stairs.
    canvas.rect(480, 416, 2, 1, (90, 40, 50, 120))  # A speck on the carpet.
    canvas.save(folder / "walls.png")
