#!/usr/bin/env bash
# The runtime moves and searches alike as WebAssembly and in the native program.
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

node "$scripts/wasm.mjs"
