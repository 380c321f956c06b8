#!/usr/bin/env bash
# The step of action.yml, with a stand-in for GitHub's download.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

mkdir -p bin walkbake-1/bin
ln -s "$WALKBAKE_BUILD/walkbake" walkbake-1/bin
tar -czf release.tar.gz walkbake-1
# shellcheck disable=SC2016  # For the stand-in to expand.
printf '#!/bin/bash\necho "$*" >"%s/asked"; cp "%s/release.tar.gz" "${*: -1}"\n' "$work" "$work" >bin/gh
chmod +x bin/gh
cp -r "$WALKBAKE_SOURCE/samples/dungeon" dungeon
cp -r "$WALKBAKE_SOURCE/samples/broken" 'my levels'

export PATH=$work/bin:$PATH RUNNER_OS=Linux RUNNER_ARCH=X64 RUNNER_TEMP=$work ACTION_REPOSITORY=team/walkbake \
    VERSION='' BASE='' GITHUB_EVENT_NAME=push GITHUB_PATH=path GITHUB_OUTPUT=outputs GITHUB_STEP_SUMMARY=summary.md
MAPS=dungeon ARGUMENTS='' quietly bash "$WALKBAKE_SOURCE/tools/action/check.sh"
expect "the release" "$(cut -d ' ' -f 3-7 asked)" \
    "v$("$WALKBAKE_BUILD/walkbake" --version | cut -d ' ' -f 2) --repo team/walkbake --pattern *-linux-x86_64-static.tar.gz"

VERSION=v1.2.3 MAPS=$'dungeon\nmy levels\n' ARGUMENTS='--strict --threads 1' bash "$WALKBAKE_SOURCE/tools/action/check.sh" 2>log || status=$?
expect "the verdict on a broken level" "${status:-0}" 1
expect "a release that is named" "$(cut -d ' ' -f 3 asked)" v1.2.3
expect "annotations" "$(grep -c '^::error file=my levels/' log)" "$(grep -c '^| [0-9]' summary.md)"
expect "the SARIF output" "$(field 'it["version"]' <"$(sed -n 's/^sarif=//p' outputs | tail -n 1)")" 2.1.0
[[ -f $(sed -n 's/^pictures=//p' outputs | tail -n 1)/broken.png ]] || fail "there is no picture of the findings"

# act MAPS: the step's exit code on the pull request at hand.
act() {
    GITHUB_EVENT_NAME=pull_request GITHUB_SHA=$(git rev-parse HEAD) MAPS=$1 ARGUMENTS='' \
        bash "$WALKBAKE_SOURCE/tools/action/check.sh" 2>log && echo 0 || echo $?
}
DEPTH=1 pull_request "cp -r '$work/dungeon' dungeon"
expect "a pull request that adds a sound level beside an old fault" "$(act $'levels\ndungeon')" 0
expect "the same without a base" "$(BASE=none act levels)" 1
expect "the same against a branch that has mended the fault" "$(BASE=main act levels)" 1

DEPTH=1 pull_request "cp -r '$work/dungeon' . && cp -r '$work/my levels' more &&
    sed -i s/inn:hall/in:hall/ levels/maps/village.tmx"
expect "a pull request that breaks two games" "$(act $'levels\nmore')" 1
expect "its errors" "$(grep -o '^::error file=[^,]*' log | uniq | xargs)" \
    "::error file=levels/maps/village.tmx ::error file=more/broken.level.json"
expect "the files in its SARIF" "$(field 'len(it["runs"]), len({r["properties"]["file"] for r in it["runs"][0]["results"]})' \
    <"$(sed -n 's/^sarif=//p' outputs)")" "1 2"
[[ -f $(sed -n 's/^pictures=//p' outputs)/village.diff.png ]] || fail "there is no picture of the change"
expect "the worktrees that are left" "$(git worktree list | wc -l)" 1
