# shellcheck shell=bash
# What the tests of pygame and LÖVE share. It leaves them in a folder with the game's art and the keys to hold.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
PATH=$WALKBAKE_BUILD:$PATH
page=pygame-and-love.md

mkdir -p samples/dungeon
cd samples/dungeon || exit
# The player starts between a veil that is just too faint to block, and a bar that just does.
/usr/bin/python3 - "$WALKBAKE_SOURCE/samples/dungeon/walls.png" <<'END'
import random, sys
from PIL import Image, ImageDraw

art = Image.open(sys.argv[1]).convert("RGBA")
pen = ImageDraw.Draw(art)
pen.rectangle((196, 380, 197, 420), (0, 0, 0, 127))
pen.rectangle((220, 380, 221, 420), (0, 0, 0, 128))
pen.ellipse((130, 340, 160, 370), (0, 0, 0, 255))
art.save("walls.png")
pen.point((205, 400), (0, 0, 0, 255))
art.save("changed.png")

random.seed(1)
held = ["right"] * 20
while len(held) < 1200:
    held += [random.choice(["left", "right", ""]) + " " + random.choice(["up", "down", ""])] * random.randint(1, 30)
open("held.txt", "w").write("\n".join(held[:1200]) + "\n")
END

# verdict SED_SCRIPT: the exit status of the page's command, with that edit.
verdict() {
    (cd "$work" && recipe $page '# pygame and LÖVE games' | sed "$1" | bash >report.json 2>log) && echo 0 || echo $?
}

# The game has written play.csv.
try_log() {
    expect "the game's log replays" "$(verdict 's/--mode/--frames --mode/')" 0
    expect "frame for frame" "$(field '" ".join("%d,%d" % tuple(at) for at in it["actors"][0]["positions"])' <"$work/report.json" | cksum)" \
        "$(tail -n +2 play.csv | cut -d, -f4,5 | paste -sd' ' | cksum)"
    expect "all frames were played" "$(field 'it["frames"]' <"$work/report.json")" 1201
    expect "a lower threshold fails" "$(verdict s/127/126/)" 1
    expect "a higher threshold fails" "$(verdict s/127/128/)" 1

    recipe $page '## In a level file' >room.level.json
    quietly walkbake check room.level.json
    mv changed.png walls.png
    expect "one more solid pixel fails the replay" "$(verdict '')" 1
    expect "at the first row that is past it" "$(field 'it["failures"][0]["line"]' <"$work/report.json")" \
        "$(awk -F, 'NR > 1 && $4 + 24 > 205 { print NR; exit }' play.csv)"
    expect "and fails the check" "$(walkbake check room.level.json 2>&1 >/dev/null | grep -c '^play.csv:.* error:')" 1
}
