#!/usr/bin/env bash
# The sample browser game, on the packed module, played in headless Chromium.
# shellcheck source=tests/interop/web/setup.sh
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

install_packages
CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} node "$WALKBAKE_SOURCE/tests/interop/web/game.mjs"
