#!/usr/bin/env bash
# libwalkbake exports just what walkbake.h declares, and the manual's C program runs against it.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
include=$WALKBAKE_SOURCE/lib/include
lib=$WALKBAKE_BUILD/lib

diff <(grep -oE 'walkbake_[a-z_]+\(' "$include/walkbake.h" | tr -d '(' | sort) \
  <(nm --dynamic --defined-only "$lib/libwalkbake.so" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' | sort)

awk '/^```/ { inside = /^```c$/; next } inside' "$WALKBAKE_SOURCE/docs/c-api.md" >example.c
cc -std=c99 -Wall -Wextra -Werror -I"$include" example.c -L"$lib" -lwalkbake -Wl,-rpath,"$lib" -o example
"$WALKBAKE_BUILD/walkbake" bake "$WALKBAKE_SOURCE/samples/lakes/lakes.level.json" -o out/lakes.wbk >/dev/null
"$WALKBAKE_BUILD/walkbake" path out/lakes.wbk --from camp --to shrine | grep -qF "[$(./example)]]"
