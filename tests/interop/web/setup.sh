# shellcheck shell=bash
# Sourced by the tests of the WebAssembly runtime and the page.
set -euo pipefail

web=$WALKBAKE_SOURCE/tools/web

if [ ! -f "$WALKBAKE_BUILD/walkbake.wasm" ]; then
  echo "This build has no walkbake.wasm: install Clang and wasi-libc, and configure with -DWALKBAKE_WASM=ON." >&2
  exit 1
fi

# Tests may run side by side, and only one may install.
install_packages() {
  (
    flock 9
    [ "$web/node_modules/.package-lock.json" -nt "$web/package-lock.json" ] || npm ci --silent --prefix "$web"
  ) 9<"$web/package.json"
}
