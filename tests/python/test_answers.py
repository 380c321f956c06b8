"""On seeded maps, the package answers as the program does."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from support import SAMPLES, Case, program, rocks, write

import walkbake as wb

SHAPES = [({}, []), ({"smooth": True}, ["--smooth"]), ({"moves": 4, "tidy": True}, ["--moves", 4, "--tidy"])]
SHAPES += [({"moves": 8, "margin": 3}, ["--moves", 8, "--margin", 3]), ({"nearest": True}, ["--nearest"])]


class Answers(Case):
    def hold_against_program(self, level, body, *source):
        program("bake", *source, "-o", "grid.npy")
        assert_array_equal(body.grid, np.load("grid.npy"))

        trips = np.random.default_rng(3).integers(0, level.size * 2, (60, 4))
        np.savetxt("queries.txt", trips, "%d")
        for options, flags in SHAPES:
            answers = program("path", *source, "--queries", "queries.txt", *flags)
            self.assertGreater(sum(answer["found"] for answer in answers), 3)
            for trip, answer in zip(trips, answers):
                path = body.path(trip[:2], trip[2:], **options)
                self.assertEqual([list(at) for at in path.waypoints] if path else [], answer["waypoints"])
                if path:
                    assert_allclose([path.length, path.cost], [answer["length"], answer["cost"]], atol=1e-4)
                    self.assertEqual(path.reason, answer.get("reason"))
                elif not options:
                    self.assertEqual(body.why_not(trip[:2], trip[2:]), answer["reason"])
            if not options.keys() & {"tidy", "nearest"}:
                wanted = [answer["cost"] if answer["found"] else np.inf for answer in answers]
                assert_allclose(body.costs(trips[:, :2], trips[:, 2:], **options), wanted, atol=1e-4)

    def test_pixels(self):
        bodies = [
            ((7, 9), "7x9", 4),
            ("ellipse:9x6@4,5", "ellipse:9x6@4,5", 7),
            ((3, 3), "3x3", 1),
            ("capsule:12x6", "capsule:12x6", 5),
        ]
        for seed, (shape, written, cell) in enumerate(bodies):
            solid = rocks(seed)
            level = wb.Map(solid)
            flags = ["--body", written, "--cell", cell]
            self.hold_against_program(level, level.body(shape, cell=cell), write("map.npy", solid), *flags)
            assert_array_equal(level.solid, solid)

    def test_without_a_body(self):
        level = wb.Map(rocks(4, count=12))
        self.hold_against_program(level, level.body(), write("map.npy", level.solid))

    def test_costs(self):
        solid, mud, road = rocks(5), rocks(6, largest=60), rocks(7)
        road &= ~mud
        layers = [write("map.npy", solid), {"image": write("mud.npy", mud), "op": "cost", "cost": 3}]
        layers.append({"image": write("road.npy", road), "op": "cost", "cost": 0.5})
        file = write("mud.level.json", {"layers": layers, "cell": 4, "bodies": {"hero": "5x5"}})
        level = wb.Map(solid, costs=np.where(mud, 3, np.where(road, 0.5, 1)))
        hero = level.body((5, 5), cell=4)
        self.hold_against_program(level, hero, file)
        assert_array_equal(hero.cell_costs, wb.load(file).body().cell_costs)

    def test_tiles(self):
        solid = rocks(8, 30, 20, 40, 4)
        tiles = {"type": "tilelayer", "name": "walls", "width": 30, "height": 20, "data": (solid * 1).ravel().tolist()}
        tileset = {"firstgid": 1, "name": "set", "tilewidth": 10, "tileheight": 6, "tilecount": 1, "tiles": [{"id": 0}]}
        sizes = {"width": 30, "height": 20, "tilewidth": 10, "tileheight": 6}
        write(
            "map.tmj", {"type": "map", "orientation": "orthogonal", **sizes, "layers": [tiles], "tilesets": [tileset]}
        )
        level = wb.Map(solid, tile=(10, 6))
        self.assertEqual((level.size, level.movement), ((300, 120), "tiles"))
        self.hold_against_program(level, level.body(), "map.tmj", "--movement", "tiles")
        assert_array_equal(level.body().exits, wb.load("map.tmj", movement="tiles").body().exits)

    def test_a_loaded_level_with_its_bodies_and_a_new_one(self):
        file = SAMPLES / "lakes/lakes.level.json"
        program("bake", file, "--index", "-o", "lakes.wbk")
        level = wb.load(file, index=True)
        self.assertEqual((level.name, level.bodies, level.points["camp"]), ("lakes", ("hero", "ogre"), (140, 476)))
        self.hold_against_program(level, level.body("hero"), "lakes.wbk")
        program("bake", file, "--body", "10x14", "--cell", 5, "-o", "grid.npy")
        assert_array_equal(wb.load("lakes.wbk").body((10, 14), cell=5).grid, np.load("grid.npy"))
        program("bake", file, "--body", "ogre", "--cell", 5, "-o", "grid.npy")
        assert_array_equal(level.body("ogre", cell=5).grid, np.load("grid.npy"))

    def test_edits(self):
        level = wb.Map(rocks(9))
        hero = level.body((6, 6), cell=3)
        field = hero.field(hero.nearest_free((100, 75)))
        wanted = level.solid
        for x, y in np.random.default_rng(1).integers(10, 140, (20, 2)):
            (level.fill if x % 2 else level.carve)((12, 8), (x, y))
            wanted[y - 4 : y + 4, x - 6 : x + 6] = x % 2
        assert_array_equal(level.solid, wanted)
        self.hold_against_program(level, hero, write("map.npy", wanted), "--body", "6x6", "--cell", 3)
        self.assertFalse(np.isfinite(field.distances[hero.grid == 1]).any())

    def test_a_field_is_the_cost_to_its_nearest_goal(self):
        hero = wb.Map(rocks(10)).body((4, 4), cell=4)
        centres = np.argwhere(hero.grid == 0)[:, ::-1] * 4 + 2
        goals = centres[[10, -10]]
        field = hero.field(goals)
        wanted = np.minimum(hero.costs(centres, goals[0]), hero.costs(centres, goals[1]))
        self.assertGreater(len(centres), 1024)  # More than one batch.
        assert_allclose(field.distances[hero.grid == 0], wanted)
        at = centres[np.argmax(np.where(np.isfinite(wanted), wanted, 0))]
        for _ in range(200):
            at = field.flow(at).next
        self.assertIn(list(at), goals.tolist())
        self.assertIsNone(field.flow((-5, -5)))

    def test_rays(self):
        level = wb.Map(rocks(11))
        hero = level.body((5, 7))
        trips = np.random.default_rng(2).integers(0, level.size * 2, (40, 4))
        np.savetxt("queries.txt", trips, "%d")
        for cast, flags in ((level.ray, []), (hero.sweep, ["--body", "5x7"])):
            answers = program("ray", write("map.npy", level.solid), "--queries", "queries.txt", *flags)
            hits = [cast(trip[:2], trip[2:]) for trip in trips]
            self.assertEqual([hit and list(hit.point) for hit in hits], [answer.get("point") for answer in answers])
            self.assertEqual({hit is None for hit in hits}, {True, False})

    def test_a_grid_that_is_too_coarse(self):
        solid = np.zeros((64, 64))
        solid[:, 30:34] = 1
        solid[22:30, 30:34] = 0
        hero, ends = wb.Map(solid).body((6, 6)), [(8, 8), (56, 56)]
        flags = ["--body", "6x6", "--from", "8,8", "--to", "56,56"]
        (answer,) = program("path", write("map.npy", solid), *flags, status=1)
        self.assertEqual((hero.path(*ends), hero.connected(*ends)), (None, True))
        self.assertEqual(
            (hero.why_not(*ends), hero.suggested_cell(*ends)), (answer["reason"], answer["suggested_cell"])
        )

    def test_a_crowd(self):
        level = wb.Map(rocks(12, count=10))
        body, crowd = level.body((8, 8), cell=4), level.crowd()
        ends = [[body.nearest_free((x, 15 + 20 * row)) for x in (10, 190)][:: 1 - row % 2 * 2] for row in range(6)]
        for start, goal in ends:
            crowd.go_to(crowd.add(body, start, speed=2), goal)
        script = [{"start": start, "speed": 2, "script": [{"goto": goal, "smooth": True}]} for start, goal in ends]
        trace = write("crowd.trace.json", {"on_contact": "avoid", "actors": script})
        flags = ["--body", "8x8", "--cell", 4, "--trace", trace, "--frames"]
        (report,) = program("replay", write("map.npy", level.solid), *flags)
        for frame in range(report["frames"]):
            crowd.step()
            self.assertEqual(crowd.positions.tolist(), [actor["positions"][frame] for actor in report["actors"]])
        self.assertEqual({crowd.progress(actor) for actor in range(6)}, {"arrived"})
        crowd.remove(2)
        self.assertEqual(crowd.positions[2].tolist(), [-1, -1])
        self.refused("no actor 2", crowd.halt, 2)
