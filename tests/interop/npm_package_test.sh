#!/usr/bin/env bash
# The packed module installs, type-checks and runs.
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

install_packages
node "$scripts/package.mjs"
