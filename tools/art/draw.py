"""Draws the art of the sample levels. Needs Pillow."""

from pathlib import Path

import catacomb
import dungeon
import garden
import lakes
import valley

if __name__ == "__main__":
    samples = Path(__file__).resolve().parents[2] / "samples"
    lakes.draw(samples / "lakes")
    dungeon.draw(samples / "dungeon")
    dungeon.draw_broken(samples / "broken")
    valley.draw(samples / "valley")
    valley.draw_broken(samples / "valley-broken")
    catacomb.draw(samples / "crypt")
    garden.draw(samples / "garden")
