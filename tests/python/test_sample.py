"""samples/slimes, played without a screen."""

import contextlib
import importlib.util
import io
import os
import runpy
import shutil
import unittest
from unittest import mock

from support import SAMPLES, Case

import walkbake as wb


@unittest.skipUnless(importlib.util.find_spec("pygame"), "there is no pygame")
class Slimes(Case):
    def setUp(self):
        super().setUp()
        for folder in ("slimes", "dungeon"):
            shutil.copytree(SAMPLES / folder, folder)

    def play(self, script):
        """Runs the game as a program, with the events that `script` has for each frame. Returns what it prints."""
        import pygame

        frames = iter(range(max(script) + 1))

        def tick(_):
            for kind, details in script.get(next(frames), ()):
                pygame.event.post(pygame.event.Event(kind, details))

        printed = io.StringIO()
        with contextlib.ExitStack() as stack:
            stack.enter_context(mock.patch.dict(os.environ, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"))
            stack.enter_context(mock.patch("pygame.time.Clock", lambda: mock.Mock(tick=tick)))
            stack.enter_context(mock.patch("sys.argv", ["game.py", "--record", "slimes/win.trace.json"]))
            stack.enter_context(contextlib.redirect_stdout(printed))
            stack.callback(pygame.quit)
            runpy.run_path("slimes/game.py", run_name="__main__")
        return printed.getvalue().strip()

    def test_it_is_won_and_check_replays_that(self):
        import pygame

        self.assertTrue(wb.check("slimes/slimes.level.json"))
        os.remove("slimes/win.trace.json")
        script = {0: [(pygame.KEYDOWN, {"key": pygame.K_UP})], 30: [(pygame.KEYUP, {"key": pygame.K_UP})]}
        for frame, at in ((31, (144, 192)), (90, (800, 400)), (295, (824, 160))):
            script[frame] = [(pygame.MOUSEBUTTONDOWN, {"pos": at, "button": 1})]
        script[530] = [(pygame.QUIT, {})]
        self.assertEqual(self.play(script), "You got away with the gold.")
        report = wb.check("slimes/slimes.level.json")
        self.assertTrue(report)
        self.assertIn("trace", report.json["maps"][0]["checked"])

        # A crate in the hero's way leaves the game winnable, so only the recording can tell.
        walls = pygame.image.load("dungeon/walls.png")
        walls.fill("brown", (150, 330, 50, 10))
        pygame.image.save(walls, "dungeon/walls.png")
        errors = [finding for finding in wb.check("slimes/slimes.level.json").findings if finding.severity == "error"]
        self.assertEqual({finding.rule for finding in errors}, {"trace"})

    def test_it_is_lost_by_standing_among_the_slimes(self):
        import pygame

        script = {0: [(pygame.MOUSEBUTTONDOWN, {"pos": (480, 470), "button": 1})], 130: [(pygame.QUIT, {})]}
        self.assertEqual(self.play(script), "The slimes got you.")
