"""A dungeon with small keys and a ledge, and a revision of it in which one can get stuck."""

from pathlib import Path

from valley import Map, Thing, write_map


def crypt(second_key: tuple[int, int]) -> Map:
    rows = """
        ###################
        #b----#-----#----b#
        #-----g-----#-----#
        #-----#-----#-----#
        #b----#-----------#
        #######vvvvv#######
        #-----#-----#---b-#
        #-t---------g----s#
        #b----#-----#-----#
        ###################"""
    level = Map("-", rows.split(), [
        Thing("spawn", 2, 3), Thing("stairs", 17, 7),
        Thing("brass key", 4, 1, "key"), Thing("iron key", *second_key, "key"),
        Thing("cell door", 6, 2, "lock"), Thing("stair door", 12, 7, "lock"),
    ])
    for thing in level.things:
        if thing.type == "key":
            level.put(thing.x, thing.y, "k")
    return level


def draw(folder: Path) -> None:
    write_map(folder / "crypt.tmx", crypt((4, 7)), "../valley/tiles.tsx")
    write_map(folder / "stuck.tmx", crypt((15, 2)), "../valley/tiles.tsx")  # The key has moved above the ledge.
