#!/usr/bin/env bash
# Runs the manual's commands, and holds their reports and the samples against the JSON Schemas.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

PATH=$WALKBAKE_BUILD:$PATH /usr/bin/python3 "$WALKBAKE_SOURCE/tests/interop/manual.py" "$WALKBAKE_SOURCE"
