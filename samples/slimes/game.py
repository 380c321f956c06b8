"""Fetch the key, take the gold and get to the stairs before the slimes get you. Walk with the arrows, or click."""

from __future__ import annotations

import argparse
import math
from pathlib import Path

import pygame

import walkbake as wb

HERE = Path(__file__).parent
SIGHT = 220  # Pixels.


class Game:
    def __init__(self) -> None:
        self.hero = wb.play(HERE / "slimes.level.json", start="spawn", body="hero", speed=4, record=True)
        self.level = self.hero.map
        self.slimes = self.level.crowd()
        body = self.level.body("slime")
        for name in self.level.points:
            if name.startswith("slime"):
                self.slimes.add(body, name, speed=0.75)
        self.held: set[int] = set()
        self.ending = ""

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            path = self.hero.body.path(self.hero.position, event.pos, smooth=True, nearest=True)
            if path:
                self.hero.set_course(path)

    def update(self) -> None:
        dx = (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held)
        dy = (pygame.K_DOWN in self.held) - (pygame.K_UP in self.held)
        at = self.hero.move_keys(dx, dy).position if dx or dy else self.hero.follow().position
        if "exit" in self.hero.events().points and self.hero.has_reached("gold"):
            self.ending = "You got away with the gold."

        for number, slime in enumerate(self.slimes.positions.tolist()):
            if math.dist(slime, at) < 24:
                self.ending = "The slimes got you."
            elif math.dist(slime, at) < SIGHT and self.level.ray(slime, at) is None:
                self.slimes.go_to(number, at, within=16)
        self.slimes.step()


class View:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.screen = pygame.display.set_mode(game.level.size)
        self.font = pygame.font.Font(None, 40)
        names = ("floor", "walls", "door", "key", "hero")
        self.art = {name: pygame.image.load(HERE.parent / "dungeon" / f"{name}.png").convert_alpha() for name in names}

    def draw_sprite(self, name: str, at: wb.Point) -> None:
        self.screen.blit(self.art[name], self.art[name].get_rect(center=at))

    def draw(self) -> None:
        screen, hero, level = self.screen, self.game.hero, self.game.level
        screen.fill("black")
        screen.blit(self.art["floor"], (0, 0))
        screen.blit(self.art["walls"], (0, 0))
        for gate in level.gates:
            if gate.shut:
                screen.blit(self.art["door"], gate.area)
        if not hero.has_reached("key"):
            self.draw_sprite("key", level.points["key"])
        if not hero.has_reached("gold"):
            pygame.draw.circle(screen, "gold", level.points["gold"], 10)
        if hero.course:
            pygame.draw.lines(screen, "white", False, [hero.position, *hero.course])
        for x, y in self.game.slimes.positions.tolist():
            pygame.draw.ellipse(screen, "limegreen", (x - 12, y - 10, 24, 20))
        self.draw_sprite("hero", hero.position)
        screen.blit(self.font.render(self.game.ending, True, "white"), (64, 16))
        pygame.display.flip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", metavar="FILE", help="on quitting, save the hero's walk as a trace")
    record = parser.parse_args().record

    pygame.init()
    pygame.display.set_caption("Slimes")
    game = Game()
    view, clock = View(game), pygame.time.Clock()
    while not pygame.event.peek(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            game.handle(event)
        if not game.ending:
            game.update()
        view.draw()
        clock.tick(60)
    print(game.ending or "You gave up.")
    if record:
        game.hero.save_trace(record)


if __name__ == "__main__":
    main()
