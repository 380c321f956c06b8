#!/usr/bin/env bash
# The manual's pygame code, as written, plays without a screen, and walkbake replays its log.
# shellcheck source=tests/interop/logged_game.sh
source "$(dirname "$0")/logged_game.sh"

export SDL_VIDEODRIVER=dummy PYGAME_HIDE_SUPPORT_PROMPT=1
if ! /usr/bin/python3 -c 'import pygame' 2>/dev/null; then
    echo "skipped: /usr/bin/python3 has no pygame"
    exit 77
fi

recipe $page '## pygame' >game.py
/usr/bin/python3 - <<'END'
import collections, game, pygame

for frame, held in enumerate(open("held.txt"), 1):
    keys = {getattr(pygame, "K_" + name.upper()): True for name in held.split()}
    pygame.key.get_pressed = lambda: collections.defaultdict(bool, keys)
    game.update(frame)
END
try_log
