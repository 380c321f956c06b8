"""Each function is one step of engines_test.sh, and holds what a consumer made of an export against map.json."""

import json
import random
import sys
from xml.etree import ElementTree

import numpy
from PIL import Image
from shapely.geometry import MultiPolygon, Polygon


def load(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


MAP = load("map.json")
GRID = numpy.array(MAP["grid"])


def queries():
    cells = numpy.argwhere(GRID == 0)[:, ::-1].tolist()
    pick = random.Random(7).choice
    for _ in range(60):
        print(*pick(cells), *pick(cells))


def godot():
    with open("godot.txt", encoding="utf-8") as file:
        lengths = [float(line.split()[1]) for line in file if line.startswith("length ")]
    with open("answers.jsonl", encoding="utf-8") as file:
        costs = [answer["cost"] if answer["found"] else -1 for answer in map(json.loads, file)]
    numpy.testing.assert_allclose(lengths, costs, atol=1e-3)


def arrays():
    assert len(numpy.unique(MAP["costs"])) > 1 and numpy.max(MAP["regions"]) > 1
    for key, dtype in {"grid": "uint8", "costs": "float64", "regions": "uint32", "clearance": "uint16"}.items():
        stem = "map" if key == "grid" else f"map.{key}"
        array = numpy.load(f"{stem}.npy", mmap_mode="r")
        assert array.dtype == dtype
        numpy.testing.assert_array_equal(array, MAP[key])
        numpy.testing.assert_array_equal(numpy.loadtxt(f"{stem}.csv", delimiter=","), MAP[key])
    numpy.testing.assert_array_equal(numpy.array(Image.open("map.png").convert("L")) == 0, GRID)


def header():
    wanted = numpy.stack([MAP[key] for key in ("grid", "costs", "regions", "clearance")], axis=-1)
    numpy.testing.assert_array_equal(numpy.loadtxt("header.txt"), wanted.reshape(-1, 4))


def tiled():
    saved = load("saved.json")
    layers = {layer["name"]: numpy.reshape(layer["data"], GRID.shape) for layer in saved["layers"]}
    numpy.testing.assert_array_equal(layers["collision"], GRID)
    cost_of = {tile["id"] + 1: tile["properties"][0]["value"] for tile in saved["tilesets"][0]["tiles"]}
    numpy.testing.assert_array_equal([[cost_of.get(gid, 1) for gid in row] for row in layers["costs"]], MAP["costs"])
    drawn = numpy.array(Image.open("drawn.png").convert("RGBA"))[..., 3] == 255
    numpy.testing.assert_array_equal(drawn, numpy.kron(GRID, numpy.ones((MAP["cell"], MAP["cell"]))))


def outlines():
    def shape_of(path):
        return MultiPolygon([Polygon(polygon["outer"], polygon["holes"]) for polygon in load(path)["polygons"]])

    exact, simple = shape_of("exact.outlines.json"), shape_of("map.outlines.json")
    assert exact.is_valid and simple.is_valid
    assert exact.area == load("mask.json")["solid_pixels"]
    assert any(polygon.interiors for polygon in simple.geoms)
    assert exact.symmetric_difference(simple).area < exact.length
    assert len(simple.wkb) * 2 < len(exact.wkb)

    def ring_of(text):
        return [list(map(int, point.split())) for point in text.lstrip("M").split("L")]

    paths = ElementTree.parse("map.svg").findall("{http://www.w3.org/2000/svg}path")
    rings = [[ring_of(text) for text in path.get("d").split("Z")[:-1]] for path in paths]
    assert rings == [[polygon["outer"], *polygon["holes"]] for polygon in load("map.outlines.json")["polygons"]]


globals()[sys.argv[1]]()
