"""Whatever a mover or a player does, the program replays its recording to the pixel."""

import copy
import json
import random

import numpy as np
from support import SAMPLES, Case, program, rocks, write

import walkbake as wb

VALLEY = SAMPLES / "valley/valley.world.json"


def wander(walker, map_of, seed, turns, edits=True):
    """Every kind of frame and edit, in a seeded order. Returns how many frames it played."""
    dice = random.Random(seed)
    frames = 0
    for _ in range(turns):
        level = map_of()
        target = (dice.randrange(level.width), dice.randrange(level.height))
        dx, dy, stop = dice.randint(-1, 1), dice.randint(-1, 1), dice.random() < 0.3
        by = (dice.uniform(-9, 9), dice.uniform(-9, 9))
        kind = dice.randrange(8)
        if kind == 4:
            walker.set_course(walker.body.path(walker.step_end, target, smooth=stop, nearest=True) or [])
        if kind == 5:
            walker.set_course([target, (target[1], target[0])])
        if kind == 6 and edits:
            shape = dice.choice(["ellipse:20x14", (9, 30), np.tri(12)])
            dice.choice([level.carve, level.fill])(shape, target)
        for frame in range(dice.randint(1, 25)):
            frames += 1
            if kind == 0:
                walker.move(*by, stop=stop)
            elif kind == 1:
                walker.move_keys(dx, dy, stop=stop)
            elif kind == 2:
                walker.hold(dx * 3, dy)
            elif kind == 3:
                walker.toward((target[0] + frame // 5, target[1]))
            else:
                walker.follow()
    return frames


class Traces(Case):
    def replay(self, walker, *source, status=0):
        walker.save_trace("walk.trace.json")
        with open("walk.trace.json") as file:
            self.assertEqual(json.load(file), walker.trace())
        return program("replay", *source, "--trace", "walk.trace.json", status=status)[0]

    def test_a_mover_by_pixels(self):
        for seed in range(6):
            solid = rocks(seed, count=15)
            level = wb.Map(solid)
            body = level.body([(6, 8), "ellipse:9x9@4,8", np.tri(5)][seed % 3], cell=4)
            manner = {"speed": 1.5 + seed, "slide": [None, 2][seed % 2], "diagonal": ["normalized", "full"][seed // 3]}
            mover = body.mover(body.nearest_free((100, 75)), record=True, **manner)
            frames = wander(mover, lambda: level, seed, 100)
            report = self.replay(mover, write("map.npy", solid))
            self.assertEqual((report["frames"], report["actors"][0]["end"]), (frames, list(mover.position)))
        self.assertFalse(self.replay(mover, write("map.npy", rocks(99, count=15) & solid), status=1)["ok"])

    def test_a_mover_on_tiles_finds_its_gates_as_they_were(self):
        file = SAMPLES / "crypt/crypt.level.json"
        for seed in range(4):
            level = wb.load(file)
            if seed % 2:
                level.shut_gate(level.gates[0].name)
            mover = level.body().mover("spawn", speed=3 + 4 * seed, record=True)
            wander(mover, lambda: level, seed, 60)
            self.assertEqual(self.replay(mover, file)["actors"][0]["end"], list(mover.position))

    def test_a_player_at_random(self):
        visited = set()
        for seed in range(4):
            player = wb.play(VALLEY, start="village:spawn", speed=5 + 3 * seed, record=True)
            for turn in range(40):
                wander(player, lambda: player.map, 100 * seed + turn, 2, edits=False)
                door = player.map.links[turn % len(player.map.links)]
                player.set_course(player.body.path(player.position, door.at) or [])
                for _ in range(60):
                    player.follow()
            visited |= {link.to_map for link in player.events().links}
            actor = self.replay(player, VALLEY)["actors"][0]
            self.assertEqual((actor["map"], actor["end"]), (player.map.name, list(player.position)))
        self.assertGreaterEqual(visited, {"village", "inn", "forest"})

    def test_a_player_fetches_a_key_and_takes_a_link(self):
        level = {
            "layers": [write("map.npy", np.tri(40, 200, -38))],
            "cell": 4,
            "bodies": {"hero": "6x6"},
            "points": {"spawn": [40, 20], "key": [10, 20], "ferry": [150, 20], "ticket": [190, 10]},
            "gates": [{"name": "door", "rect": [80, 0, 4, 40], "opened_by": "key"}],
            "links": [{"name": "back", "from": "ferry", "to": "spawn", "needs": "ticket"}],
        }
        player = wb.play(write("hall.level.json", level), record=True)
        self.assertEqual((player.move(100, 0).position, player.body.path("spawn", "ferry")), ((77, 20), None))
        before = player.save()
        player.move(-67, 0)
        player.move(140, 0)
        self.assertEqual(player.events().points, ["spawn", "spawn", "key", "spawn", "ferry"])
        self.assertEqual((player.has_key("key"), player.has_reached("ticket"), player.links), (True, False, []))
        self.refused("one of his links", player.take, player.map.links[0])
        player.give_key("ticket")
        player.take(player.links[0])
        self.assertEqual(player.position, (40, 20))
        self.refused("cannot hold a jump", player.enter, "key")
        player.save_trace("walk.trace.json")
        self.assertTrue(wb.check(write("hall.level.json", {**level, "traces": ["walk.trace.json"]})))

        program("bake", "hall.level.json", "-o", "hall.wbk")
        resumed = wb.play("hall.wbk", start=(60, 20))
        self.assertTrue(resumed.map.gates[0].shut)
        resumed.load(json.loads(json.dumps(player.save())))
        self.assertFalse(resumed.map.gates[0].shut)
        resumed.load(before)
        self.assertTrue(resumed.map.gates[0].shut)
        self.assertEqual(self.refused("other points", wb.play(VALLEY).load, before).code, "wrong_game")

    def test_a_clone_moves_as_the_original_would(self):
        level = wb.Map(rocks(1, count=10))
        body = level.body((5, 5), cell=4)
        mover = body.mover(body.nearest_free((50, 50)), speed=2.3)
        wander(mover, lambda: level, 1, 10, edits=False)
        twin, start = copy.deepcopy(mover), mover.position
        wander(mover, lambda: level, 2, 10, edits=False)
        self.assertEqual(twin.position, start)
        wander(twin, lambda: level, 2, 10, edits=False)
        self.assertEqual(twin.position, mover.position)
        self.assertNotEqual(twin.position, start)
        self.refused("record=True", mover.trace)
