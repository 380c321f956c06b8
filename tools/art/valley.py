"""A game of four Tiled maps, and a revision of it with three mistakes."""

from dataclasses import dataclass, field
from pathlib import Path

from valley_tiles import SIDE, TILES, draw_tiles


@dataclass
class Thing:
    name: str
    x: int
    y: int
    type: str = ""
    fields: dict[str, str] = field(default_factory=dict)


@dataclass
class Map:
    floor: str  # What lies under the tiles that do not fill their square.
    rows: list[str]
    things: list[Thing]

    def put(self, x: int, y: int, letter: str) -> None:
        self.rows[y] = self.rows[y][:x] + letter + self.rows[y][x + 1 :]


def door(name: str, x: int, y: int, to: str) -> Thing:
    return Thing(name, x, y, "door", {"to": to})


def maps() -> dict[str, Map]:
    village = """
        TTTTTTTTTTT~~TTTTTTT
        T.*.....T..~~..T..TT
        T.^^^^^....~~.^^^..T
        T.^^^^^..*.~~.^^^.*T
        T.HHDHHb...~~.HHH..T
        T...:......~~......T
        T.*.:::::::==:::::::
        T....:.....~~..*...T
        TT...:..o..~~~....TT
        T..*.:......~~.T...T
        TT.....T.*..~~...TTT
        TTTTTTTTTTTT~~TTTTTT"""
    inn = """
        ############
        #bb____#__k#
        #______#___#
        #_t__t_____#
        #______#_bb#
        #_t____#####
        #_______t_b#
        #####_######"""
    forest = """
        TTTTTTTTTTTTTT:TTTTT
        TT..T...TT....:..TTT
        T..*..T....*..:...TT
        T...:::::::::::.T..T
        ::::::..T..........T
        T......TTT...o..*.TT
        TT.o.TTTTTvvvvvTsTTT
        T....T~~TT..*....TTT
        T.*..T~~~T.......*TT
        TT...T~~~..o...c..TT
        TTT.TTT~~TT.....TTTT
        TTTTTTTTTTTTTTTTTTTT"""
    keep = """
        ##############
        #b---#-c-#--b#
        #----#---#---#
        #----##g##---#
        #------------#
        #--t------t--#
        #b-----------#
        #######-######"""
    return {
        "village": Map(".", village.split(), [
            Thing("spawn", 5, 9), Thing("porch", 4, 5), Thing("east", 18, 6),
            door("inn door", 4, 4, "inn:hall"), door("forest road", 19, 6, "forest:west"),
        ]),
        "inn": Map("_", inn.split(), [
            Thing("hall", 5, 6), Thing("key", 10, 1), door("front door", 5, 7, "village:porch"),
        ]),
        "forest": Map(".", forest.split(), [
            Thing("west", 1, 4), Thing("north", 14, 1),
            door("village road", 0, 4, "village:east"), door("keep road", 14, 0, "keep:hall"),
        ]),
        "keep": Map("-", keep.split(), [
            Thing("hall", 7, 6), Thing("crown", 7, 1), Thing("portcullis", 7, 3, "gate", {"key": "inn:key"}),
            door("great door", 7, 7, "forest:north"),
        ]),
    }


def layer(number: int, name: str, rows: list[str]) -> str:
    gids = {letter: str(index + 1) for index, letter in enumerate(TILES)}
    data = ",\n".join(",".join(gids.get(letter, "0") for letter in row) for row in rows)
    return (
        f' <layer id="{number}" name="{name}" width="{len(rows[0])}" height="{len(rows)}">\n'
        f'  <data encoding="csv">\n{data}\n</data>\n </layer>\n'
    )


def write_map(path: Path, level: Map, tileset: str) -> None:
    def under(letter: str, x: int, y: int) -> str:
        ground = "~" if letter == "=" else letter if letter in ".:~_-#^HD" else level.floor
        return "," if ground == "." and (x * 7 + y * 3) % 5 < 2 else ground

    ground = ["".join(under(letter, x, y) for x, letter in enumerate(row)) for y, row in enumerate(level.rows)]
    above = ["".join(" " if letter in ".:~_-#^HD" else letter for letter in row) for row in level.rows]
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{len(ground[0])}"'
        f' height="{len(ground)}" tilewidth="{SIDE}" tileheight="{SIDE}" nextlayerid="4"'
        f' nextobjectid="{len(level.things) + 1}">\n'
        f' <tileset firstgid="1" source="{tileset}"/>\n'
        f'{layer(1, "Ground", ground)}{layer(2, "Things", above)} <objectgroup id="3" name="Objects">\n'
    )
    for number, thing in enumerate(level.things, 1):
        kind = f' type="{thing.type}"' if thing.type else ""
        text += (
            f'  <object id="{number}" name="{thing.name}"{kind} x="{thing.x * SIDE}" y="{thing.y * SIDE}"'
            f' width="{SIDE}" height="{SIDE}"'
        )
        fields = "".join(f'<property name="{key}" value="{value}"/>' for key, value in thing.fields.items())
        text += f">\n   <properties>{fields}</properties>\n  </object>\n" if fields else "/>\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + " </objectgroup>\n</map>\n")


def draw(folder: Path) -> None:
    for name, level in maps().items():
        write_map(folder / "maps" / f"{name}.tmx", level, "../tiles.tsx")
    draw_tiles(folder)


def draw_broken(folder: Path) -> None:
    levels = maps()
    levels["village"].put(4, 5, "b")  # A barrel before the inn's door,
    levels["village"].things[1].x = 5  # whose guests now come out beside it.
    levels["forest"].things[3].fields["to"] = "kep:hall"
    levels["forest"].put(16, 6, "v")  # The steps out of the hollow have become more ledge.
    for name, level in levels.items():
        write_map(folder / "maps" / f"{name}.tmx", level, "../../valley/tiles.tsx")
