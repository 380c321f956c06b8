#!/usr/bin/env bash
# The manual's LÖVE code, as written, plays without a screen and at an uneven rate, and walkbake replays its log.
# shellcheck source=tests/interop/logged_game.sh
source "$(dirname "$0")/logged_game.sh"

if ! command -v love >/dev/null; then
    echo "skipped: there is no love on the PATH"
    exit 77
fi

recipe $page '## LÖVE' >game.lua
cat >conf.lua <<'END'
function love.conf(t)
  for name in pairs(t.modules) do t.modules[name] = name == "image" or name == "data" end
end
END
cat >main.lua <<'END'
local held
love.keyboard = {isDown = function(key) return held:find(key) ~= nil end}
require("game")

function love.run()
  local frame = 0
  for line in io.lines("held.txt") do
    held, frame = line, frame + 1
    love.update(1 / (45 + frame * 7 % 50))
  end
  love.quit()
  return function() return 0 end
end
END
HOME=$work XDG_DATA_HOME=$work quietly timeout 60 love .
try_log
