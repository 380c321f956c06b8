"""Arrays, images and files, sound and unsound."""

import copy
import importlib.metadata
import importlib.util
import os
import pickle
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
from numpy.testing import assert_array_equal
from support import COMMAND, SAMPLES, Case, program, rocks, write

import walkbake as wb


def needs(module):
    return unittest.skipUnless(importlib.util.find_spec(module), f"there is no {module}")


def programs_mask(*words):
    program("bake", *words, "--cell", 1, "-o", "mask.npy")
    return np.load("mask.npy")


class Images(Case):
    def test_arrays_of_any_kind_and_order(self):
        solid = rocks(1)
        wide = np.repeat(solid, 2, axis=1)
        for array in (solid * 256, solid * -0.5, np.asfortranarray(solid), wide[:, ::2], solid.astype(">u4")):
            assert_array_equal(wb.Map(array).solid, solid)
        self.assertEqual(wb.Map([[0, 1, 0]], tile=8).size, (24, 8))

    @needs("PIL")
    def test_pillow(self):
        from PIL import Image

        image = Image.fromarray(np.random.default_rng(1).integers(0, 256, (30, 50, 4), np.uint8))
        cases = [(image, {"tolerance": 90}, ["--tolerance", 90]), (image.quantize(16), {"tolerance": 99}, None)]
        cases += [(image.convert(kind), {"mode": "dark"}, ["--solid", "dark"]) for kind in ("RGB", "L", "1", "LA")]
        cases += [(image, {"mode": "light", "threshold": 77}, ["--solid", "light", "--threshold", 77])]
        deep = Image.fromarray(np.arange(0, 65536, 64, np.uint16).reshape(32, 32))
        cases += [(deep, {"mode": "dark"}, ["--solid", "dark"])]
        for each, options, flags in cases:
            each.save("art.png")
            assert_array_equal(wb.Map(each, **options).solid, programs_mask("art.png", *flags or ["--tolerance", 99]))
        self.refused("the art is opaque", wb.Map, image.convert("RGB"))
        self.refused("floats", wb.Map, image.convert("F"), mode="dark")
        self.assertEqual(wb.Map(rocks(1)).body(Image.new("RGB", (3, 5))).size, (3, 5))

    @needs("pygame")
    def test_pygame(self):
        import pygame

        file = SAMPLES / "dungeon/walls.png"
        surface = pygame.image.load(file)
        assert_array_equal(wb.Map(surface, tolerance=0).solid, programs_mask(file))
        wanted = programs_mask(file, "--tolerance", 127)
        assert_array_equal(wb.Map(pygame.mask.from_surface(surface)).solid, wanted)
        assert_array_equal(wb.Map(surface.subsurface(60, 50, 33, 70)).solid, wanted[50:120, 60:93])

        for depth in (8, 16, 24, 32):
            keyed = pygame.Surface((5, 3), depth=depth)
            keyed.fill("magenta")
            keyed.set_at((4, 1), "white")
            keyed.set_colorkey("magenta")
            self.assertEqual(np.argwhere(wb.Map(keyed).solid).tolist(), [[1, 4]])
        hero = wb.Map(np.zeros((50, 50))).body(pygame.Mask((4, 6), fill=True), anchor=(0, 0))
        self.assertEqual(hero.path(pygame.Vector2(8.9, 8), pygame.Vector2(40, 8)).waypoints, [(8, 8), (40, 8)])

    def test_neither_is_imported(self):
        code = "import sys, walkbake; walkbake.Map([[0]]).body([[1]]); print({'pygame', 'PIL'} & set(sys.modules))"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", code]).strip(), b"set()")


class Files(Case):
    def test_the_command_and_the_version(self):
        self.assertEqual(importlib.metadata.version("walkbake"), wb.__version__)
        for command in ([COMMAND], [sys.executable, "-m", "walkbake"]):
            self.assertEqual(subprocess.check_output([*command, "--version"]).decode().split()[1], wb.__version__)

    def test_load(self):
        world = SAMPLES / "valley/valley.world.json"
        self.refused("4 maps; pick one with name=, out of: forest, inn, keep, village", wb.load, world)
        self.refused('did you mean "inn"', wb.load, world, name="in")
        inn = wb.load(world, name="inn")
        self.assertEqual((inn.movement, inn.links[0].to_map), ("tiles", "village"))

        layers = [write("-é {x}.npy", rocks(1)), write("b.npy", rocks(2))]
        level = wb.load(*layers, invert=True, body={"hero": (4, 6), "cat": "2x2"}, cell=5)
        assert_array_equal(level.solid, ~(rocks(1) | rocks(2)))
        self.assertEqual((level.bodies, level.body().size, level.body().cell_size), (("hero", "cat"), (4, 6), (5, 5)))

        program("bake", "b.npy", "-o", "b.wbk")
        content = Path("b.wbk").read_bytes()
        assert_array_equal(wb.load(content).solid, rocks(2))
        self.assertEqual(self.refused("cut short", wb.load, content[:200]).code, "damaged")
        self.assertEqual(self.refused("^c.wbk: .*not a baked map", wb.play, write("c.wbk", "text" * 99)).file, "c.wbk")
        self.assertEqual(self.refused("check the path", wb.load, "lost.wbk").file, "lost.wbk")

    def test_check(self):
        broken = SAMPLES / "broken/broken.level.json"
        with mock.patch.dict(os.environ, GITHUB_ACTIONS="true"):
            report = wb.check(broken)
        self.assertEqual(report.findings, program("check", broken, "--no-github", status=1)[0]["findings"])
        self.assertEqual((report.ok, bool(report), report.findings[0].severity), (False, False, "error"))
        self.assertIn(report.findings[0].message, repr(report))
        sound = wb.check(SAMPLES / "valley/valley.world.json", strict=np.True_)
        self.assertEqual((bool(sound), repr(sound)), (True, "<walkbake.Report: no findings>"))

        solid = np.zeros((40, 80))
        solid[8:, 40] = 1
        self.assertTrue(wb.check(solid, body=(8, 8), from_=(10, 20), to=[(70, 20), (70, 30)]))
        (finding,) = wb.check(solid, body=(8, 10), from_=(10, 20), to=(70, 20)).findings
        self.assertEqual((finding.rule, finding["short_by"]), ("reachable", 2))

    def test_bad_files_are_refused_in_the_programs_words(self):
        write("bad.level.json", '{\n"layers": ["map.npy"],\n"cel": 8}')
        for call in (wb.load, wb.check, wb.play):
            error = self.refused('bad.level.json:3: .*did you mean "cell"', call, "bad.level.json")
            error = pickle.loads(pickle.dumps(error))
            self.assertEqual((error.code, error.file, error.line), ("bad_input", "bad.level.json", 3))
            self.assertNotIn("0 errors", str(error))
            self.assertRegex(error.problems[0].message, "^unknown key")
        self.assertIsNone(self.refused("--strickt", wb.check, "bad.level.json", strickt=True).file)


class Mistakes(Case):
    def test_each_is_an_error_that_names_its_cause(self):
        level = wb.Map(np.tri(40, k=-30))
        hero, crowd = level.body((4, 4), cell=4), level.crowd()
        mover = hero.mover((10, 10))
        for array in (None, "map.png", [[1], [1, 2]], [1, 2], np.zeros((2, 2, 3)), np.zeros((0, 4)), [["a"]]):
            self.refused("solid|limits", wb.Map, array)
        self.refused("NaN", wb.Map, [[0, np.nan]])
        self.refused("masked", wb.Map, np.ma.array([[0, 1]], mask=[[1, 0]]))
        self.assertEqual(self.refused("limits", wb.Map, np.zeros((1, 70000))).code, "too_large")
        for costs in ([[1, 0]], [[1, np.nan]], [[1]], np.ones((2, 1))):
            self.refused("costs must", wb.Map, [[0, 0]], costs=costs)
        self.assertEqual(wb.Map([[0, 1]], costs=[[2, np.inf]], tile=1).body().cell_costs.tolist(), [[2, 1]])
        self.refused("255 values", wb.Map, np.zeros((1, 300)), costs=[np.arange(1, 301)])
        self.refused("are for images", wb.Map, [[0]], mode="dark")
        self.refused("a tile", wb.Map, [[0]], tile=0)
        self.refused("fills one cell", wb.Map([[0]], tile=8).body, (4, 4))
        for shape in ((0, 4), (4, 2**32 + 4), (1.5, 2), (1, 2, 3), 7, "4x", "troll", [[0]], object()):
            self.refused("shape|no body|solid", level.body, shape)
        self.refused("cell", level.body, (4, 4), cell=2**32 + 4)

        calls = [hero.fits, hero.mover, hero.field, level.is_solid, mover.place, mover.toward]
        calls += [lambda at: hero.path(at, (9, 9)), lambda at: hero.costs([(9, 9)], [at])]
        for at in (None, (1,), (1, 2, 3), (2**32 + 10, 10), (2**29, 0), (np.nan, 0), (np.inf, 0), ("1", "2"), "ab"):
            for call in calls:
                self.refused("position|point|range|goals", call, at)
        self.refused("3 starts but 2 goals", hero.costs, np.ones((3, 2)), np.ones((2, 2)))
        self.assertEqual(hero.costs([], []).shape, (0,))
        self.refused("moves", hero.path, (9, 9), (9, 9), moves=6)
        self.refused("margin", hero.path, (9, 9), (9, 9), margin=-1)
        self.refused("dx", mover.move, np.nan, 0)
        self.refused("speed", hero.mover, (10, 10), speed=0)
        self.assertEqual(self.refused(r"nearest free position is \(2, 2\)", hero.mover, (0, 0)).code, "blocked")
        self.refused("no gate", level.open_gate, "door")
        for body in (level, None, wb.Map([[0]]).body()):
            self.refused("a Body of the crowd's map", crowd.add, body, (10, 10))
        self.refused("an actor", crowd.halt, 2**32)
        self.assertRaises(TypeError, pickle.dumps, hero)
        for shared in (level, crowd):
            self.assertRaises(TypeError, copy.copy, shared)
        self.refused("output is only", wb.load, "a.png", output="a.wbk")
        self.refused("no point", wb.play(SAMPLES / "crypt/crypt.level.json").has_reached, "1,1")
        self.assertEqual((mover.move(3, 0).position, hero.path((10, 10), (30, 10)).length), ((13, 10), 20))
