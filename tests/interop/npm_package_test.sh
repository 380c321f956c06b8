#!/usr/bin/env bash
# The packed module installs, type-checks and runs.
# shellcheck source=tests/interop/web/setup.sh
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

install_packages
node "$WALKBAKE_SOURCE/tests/interop/web/package.mjs"
