#!/usr/bin/env bash
# The main flow of the page of `walkbake view`, in headless Firefox. FIREFOX names another than the one on the PATH.
# shellcheck source=tests/interop/web/setup.sh
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox || true)}
if [ -z "$FIREFOX" ]; then
  echo "skipped: there is no Firefox on the PATH"
  exit 77
fi
driver=$WALKBAKE_SOURCE/tests/interop/web/firefox
[ "$driver/node_modules/.package-lock.json" -nt "$driver/package-lock.json" ] || npm ci --silent --prefix "$driver"
FIREFOX=$FIREFOX node "$driver/main_flow.mjs"
