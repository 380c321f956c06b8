#!/usr/bin/env bash
# The runtime moves and searches alike as WebAssembly and in the native program.
# shellcheck source=tests/interop/web/setup.sh
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

node "$WALKBAKE_SOURCE/tests/interop/web/wasm.mjs"
node "$WALKBAKE_SOURCE/tests/interop/web/edits.mjs"
node "$WALKBAKE_SOURCE/tests/interop/web/memory.mjs"
node "$WALKBAKE_SOURCE/tests/interop/web/play.mjs"
