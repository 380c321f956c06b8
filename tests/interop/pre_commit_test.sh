#!/usr/bin/env bash
# Real commits, through the real pre-commit and the manual's configuration.
# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

export GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.com} HOME=$work PRE_COMMIT_HOME=$work/cache
export PATH=$WALKBAKE_BUILD:$PATH
quietly git init hooks
(cd "$WALKBAKE_SOURCE" && cp -r --parents .pre-commit-hooks.yaml tools/hooks "$work/hooks")
git -C hooks add . && quietly git -C hooks commit -m hooks && git -C hooks tag v0.1.0

quietly git init game
cd game
recipe editors.md '## Before each commit' | sed "s|https://github.com/OWNER/walkbake|$work/hooks|" >.pre-commit-config.yaml
quietly pre-commit install

# commit WHAT EDIT [WORDS]: the commit of that edit is made, or with WORDS it is refused with them and undone.
commit() {
    bash -c "$2"
    git add -A
    if git commit -m "$1" >"$work/log" 2>&1; then
        [[ -z ${3:-} ]] || fail "$1 was committed"
    else
        { [[ -n ${3:-} ]] && grep -qF "$3" "$work/log"; } || fail "$1 was refused: $(cat "$work/log")"
        ! git rev-parse -q --verify HEAD >/dev/null || git reset -q --hard
    fi
    echo "ok: $1"
}

samples=$WALKBAKE_SOURCE/samples
barrel="sed s,/../valley,, '$samples/valley-broken/maps/village.tmx' >'my valley/maps/village.tmx'"
commit "no game" true "tracks no world or level file"
commit "a sound game" "cp -r '$samples/valley' 'my valley' && cp -r '$samples/dungeon' dungeon"
commit "a barrel before a door" "$barrel" "cannot be walked to"
commit "a tileset" "sed -i s/bridge/plank/ my*/tiles.tsx" "forest cannot be reached"
commit "a deleted map" "rm my*/maps/inn.tmx" 'no map called "inn"'
commit "an image" "cp '$samples/broken/walls.png' dungeon" "[reachable]"
git mv 'my valley/maps/inn.tmx' inn.tmx && cp inn.tmx 'my valley/maps' && touch notes.txt
git commit -m "a map that is not added" >"$work/log" 2>&1 && fail "a commit lacks a map"
expect "what is not added" "$(grep 'not in the commit' "$work/log" | cut -d: -f1)" "my valley/maps/inn.tmx"
git reset -q --hard
commit "a level that is part of a world" "cd my*/maps && echo '{\"map\": \"inn.tmx\"}' >inn.level.json"
commit "an accepted fault" "$barrel && cd my* &&
    walkbake check . --write-baseline valley.baseline.json >/dev/null"
commit "a game that is named" "echo '        args: [dungeon]' >>.pre-commit-config.yaml && rm my*/valley.baseline.json"
commit "its image" "cp '$samples/broken/walls.png' dungeon" "[reachable]"
