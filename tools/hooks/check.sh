#!/usr/bin/env bash
# usage: check.sh [MAP...] [FLAG...]
# The hook of .pre-commit-hooks.yaml. Without a MAP it checks every game that Git tracks.
set -euo pipefail

if ! command -v walkbake >/dev/null; then
    echo "walkbake is not on the PATH; install it, or skip this hook once with SKIP=walkbake" >&2
    exit 2
fi
reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT

status=0
runs=0
check() {
    local own=0
    runs=$((runs + 1))
    walkbake check --report "$reports/$runs.json" --depfile "$reports/$runs.d" "$@" </dev/null || own=$?
    ((own != 0)) || has_all_files "$reports/$runs.d" || own=1
    ((own <= status)) || status=$own
}

# has_all_files DEPFILE: a pass says nothing of the commit if it rests on a file that the commit lacks.
has_all_files() {
    local file lacking=0
    # It has a line for each input, in Make's escapes and with a colon.
    sed -E 's/\\([] #:%[])/\1/g; s/[$][$]/$/g' "$1" >"$reports/inputs"
    while IFS= read -r file; do
        echo "$file the check read this file, but it is not in the commit; add it, or have Git ignore it" >&2
        lacking=1
    done < <(git ls-files -z --others --exclude-standard | tr '\0' '\n' | sed 's/$/:/' | grep -xFf "$reports/inputs")
    return "$lacking"
}

if [[ ${1:--} != -* ]]; then
    check "$@"
    exit "$status"
fi

# Worlds come first. A map of theirs is not checked again by itself, where its doors would lead nowhere.
for pattern in '*.world.json' world.json data/MapInfos.json '*.level.json'; do
    while IFS= read -r -d '' game; do
        [[ $pattern != world.json ]] || grep -q '"start"' "$game" || continue # Tiled's worlds have this name too.
        map=$game
        [[ $pattern != data/* ]] || map=${game%Infos.json} game=$(dirname "$(dirname "$game")")
        ! grep -qsF "\"file\":\"$map" "$reports"/*.json || continue
        baseline=$(sed -E 's/(world|level)[.]json$/baseline.json/' <<<"$game")
        if [[ $baseline != "$game" && -f $baseline && " $* " != *" --baseline"[\ =]* ]]; then
            check "$@" --baseline "$baseline" -- "$game"
        else
            check "$@" -- "$game"
        fi
    done < <(git ls-files -z -- ":(glob,icase)**/$pattern")
done

if ((runs == 0)); then
    echo "Git tracks no world or level file; run \"walkbake init\" on the game, or name its maps in the hook's args" >&2
    exit 2
fi
exit "$status"
