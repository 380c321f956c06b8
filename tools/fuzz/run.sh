#!/usr/bin/env bash
# usage: tools/fuzz/run.sh BUILD_DIR SECONDS|once [FORMAT...]
# Fuzzes each format for that long, FUZZ_JOBS at a time, and prints how many inputs each one tried.
# With "once" it only runs each seed, in a sanitized build of the tests.
# BUILD_DIR/fuzz/FORMAT keeps the corpus between runs, the log, and any input that failed.
set -euo pipefail

[ $# -ge 2 ] || { sed -n 's/^# usage/usage/p' "$0" >&2; exit 2; }
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
seconds=$2
shift 2
# shellcheck disable=SC2046  # Each line is one word.
[ $# -gt 0 ] || set -- $(sed -n 's/^void \([a-z_]*\)(Bytes.*/\1/p' "$root/tools/fuzz/targets.hpp")
programs=$build/tools/fuzz

# The seeds of a format, among the files in the working folder.
seeds_of() {
  case $1 in
    png) ls ./*.png ;;
    netpbm) ls ./*.p[bgp]m ;;
    npy) ls ./*.npy ;;
    ros) ls ./*.yaml ;;
    queries) ls ./*.queries ;;
    rpgmaker) ls ./Map*.json ./*.rpgmaker ;;
    tiled_world) ls ./*.world ;;
    tiled_project) ls ./*.project ;;
    godot) ls ./*.tscn ;;
    godot_script) ls ./*.gd ;;
    objects) ls ./*.objects.* ;;
    world) ls ./*.world.json ;;
    pattern) ls ./*.pattern ;;
    wbk) ls baked/*.wbk ./*.wbk ;;
    level) ls ./*.level.json ;;
    trace) ls ./*.trace.json ./*.record.json ./*.csv ;;
    tiled) ls ./*.tmx ./*.tmj ;;
    ldtk) ls ./*.ldtk ;;
    movingai) ls baked/*.map ;;
  esac
}

fuzz() {
  local format=$1 work=$build/fuzz/$1 longest=16384
  [ "$seconds" != once ] || rm -rf "$work"
  mkdir -p "$work/corpus" "$work/files"
  # Inputs refer to tilesets and images, so the fuzzer runs among copies of them.
  cd "$work/files"
  find "$root/tests/stored" "$root/samples" "$root/tests/import/fixtures" "$root/tools/fuzz/seeds" \
    "$root"/tests/*/stored -type f -size -64k -exec cp -f {} . \;
  for level in small plain; do
    "$programs/fuzz_seeds" $level.level.json baked/$level.wbk baked/$level.map
  done
  seeds_of "$format" | while read -r seed; do cp "$seed" ../corpus/; done

  if [ "$seconds" = once ]; then
    "$programs/fuzz_once" "$format" ../corpus/* >../log 2>&1 </dev/null && echo "$format: $(tail -n 1 ../log)" && return
  elif "$programs/fuzz_$format" ../corpus -max_total_time="$seconds" -max_len=$longest -timeout=30 \
    -print_final_stats=1 -artifact_prefix="$work/" >../log 2>&1 </dev/null; then
    echo "$format: $(sed -n 's/^stat::number_of_executed_units: *//p' ../log) inputs, no finding"
    return
  fi
  tail -n 60 ../log
  echo "$format: FAILED; the log and the input are in $work"
  return 1
}

export -f fuzz seeds_of
export root build seconds programs
printf '%s\n' "$@" | xargs -P "${FUZZ_JOBS:-$(getconf _NPROCESSORS_ONLN)}" -I '{}' bash -euo pipefail -c 'fuzz {}'
