#!/bin/bash
# Make, Ninja and CMake rebuild exactly the maps whose files changed, and a bake is the same bytes anywhere.

# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"
PATH=$WALKBAKE_BUILD:$PATH
lake="art/lake #2 \$5.png"

# A level with a sprite, one with an awkward name for its art, and a Tiled map with an external tileset.
make_project() {
    mkdir -p "$1/levels/art" "$1/levels/tile sets"
    cd "$1"
    cp "$game/meadow.png" levels/art/cave.png
    cp "$game/meadow.png" "levels/$lake"
    quietly walkbake bake levels/art/cave.png --cell 20 -o levels/art/hero.png
    cp levels/art/hero.png 'levels/tile sets/rock #1.png'
    echo '{"layers": [{"image": "art/cave.png"}], "bodies": {"hero": "art/hero.png"}}' >levels/cave.level.json
    echo "{\"layers\": [{\"image\": \"$lake\"}]}" >levels/lake.level.json
    cat >'levels/tile sets/rock.tsx' <<'END'
<tileset name="rock" tilewidth="4" tileheight="4" tilecount="12" columns="4">
 <image source="rock #1.png" width="16" height="12"/>
</tileset>
END
    cat >'levels/old town.tmx' <<'END'
<map orientation="orthogonal" width="2" height="1" tilewidth="4" tileheight="4">
 <tileset firstgid="1" source="tile sets/rock.tsx"/>
 <layer name="walls" width="2" height="1"><data encoding="csv">1,0</data></layer>
</map>
END
}

stamps() {
    find . -name '*.wbk' -printf '%f %T@\n' | sort
}

# after_touching FILE WANTED: the build command in $build makes just the maps WANTED anew.
after_touching() {
    local before
    before=$(stamps)
    sleep 0.05
    [[ -z $1 ]] || touch -c "$1"
    quietly "${build[@]}"
    expect "$tool after touching '$1'" "$(comm -13 <(echo "$before") <(stamps) | cut -d. -f1 | xargs)" "$2"
}

try_build_tool() {
    tool=$1
    shift
    build=("$@")
    after_touching "" "cave lake town"
    after_touching "" ""
    after_touching "levels/$lake" lake
    after_touching levels/art/hero.png cave
    after_touching 'levels/tile sets/rock #1.png' town
    after_touching 'levels/tile sets/rock.tsx' town
    rm "levels/$lake"
    echo '{"layers": [{"image": "art/cave.png"}], "points": {"spawn": [36, 200]}}' >levels/lake.level.json
    after_touching levels/lake.level.json lake
    after_touching levels/art/cave.png "cave lake"
    after_touching "" ""
}

make_project "$work/make"
recipe pipelines.md '## Make' >Makefile
cat >>Makefile <<'END'
maps: baked/town.wbk
baked/town.wbk:
	walkbake bake 'levels/old town.tmx' -o $@ --depfile $@.d
-include baked/town.wbk.d
END
try_build_tool Make make
quietly make check

make_project "$work/ninja"
recipe pipelines.md '## Ninja' >build.ninja
cat >>build.ninja <<'END'
build baked/lake.wbk: bake levels/lake.level.json
build baked/town.wbk: bake levels/old$ town.tmx
END
try_build_tool Ninja ninja

for generator in Ninja 'Unix Makefiles'; do
    make_project "$work/cmake with $generator"
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(maps LANGUAGES NONE)
include("$WALKBAKE_SOURCE/cmake/WalkbakeAddMap.cmake")
enable_testing()
walkbake_add_map(cave MAP levels/art/cave.png BODY hero=levels/art/hero.png CELL 8 INDEX
                 CHECK_OPTIONS --from 36,200 --to 0,0)
walkbake_add_map(lake MAP levels/lake.level.json OUTPUT maps/lake.wbk maps/lake.h
                 BAKE_OPTIONS --picture a.png)
walkbake_add_map(town MAP "levels/old town.tmx" NO_CHECK)
END
    quietly cmake -S . -B build -G "$generator"
    try_build_tool "CMake with $generator" cmake --build build
    expect "CTest gives each check's verdict" \
        "$(ctest --test-dir build 2>&1 | sed -nE 's/.*Test +#[0-9]+: (\S+) [. *]+(\w+).*/\1 \2/p' | sort | xargs)" \
        "cave.check Failed lake.check Passed"
done

# Make would read these names as patterns that fit their neighbours.
mkdir -p "$work/brackets/art [old]" "$work/brackets/art o"
cd "$work/brackets"
for art in 'walls[1].png' walls1.png 'art [old]/a.png' 'art o/a.png' 'a^b.png' 'alone[2].png'; do
    cp "$game/meadow.png" "$art"
done
echo '{"layers": ["walls[1].png", "art [old]/a.png", "a^b.png"]}' >odd.level.json
echo '{"layers": ["alone[2].png"]}' >alone.level.json
cat >Makefile <<'END'
all: odd.wbk alone.wbk
%.wbk: %.level.json
	walkbake bake $< -o $@ --depfile $@.d
-include odd.wbk.d alone.wbk.d
END
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.22)
project(maps LANGUAGES NONE)
include("$WALKBAKE_SOURCE/cmake/WalkbakeAddMap.cmake")
walkbake_add_map(odd MAP odd.level.json)
walkbake_add_map(alone MAP alone.level.json)
END
quietly cmake -S . -B ninja -G Ninja
quietly cmake -S . -B make -G 'Unix Makefiles'
for tool in make 'cmake --build ninja' 'cmake --build make'; do
    read -ra build <<<"$tool"
    after_touching "" "alone odd"
    after_touching walls1.png ""
    for art in 'walls[1].png' 'art [old]/a.png' 'a^b.png'; do after_touching "$art" odd; done
    after_touching 'alone[2].png' alone
    find . -name '*.wbk' -delete
done
{ recipe pipelines.md '## Ninja' | grep -v '^build' && echo 'build alone.wbk: bake alone.level.json'; } >build.ninja
tool=Ninja build=(ninja)
after_touching "" alone
after_touching "" ""
after_touching 'alone[2].png' alone

# bake_all FOLDER PREFIX THREADS: bakes every format from a copy of the sample that is named as PREFIX.
bake_all() {
    mkdir -p "$1"
    cd "$1"
    cp -r "$WALKBAKE_SOURCE/samples/lakes" .
    local ending outputs=()
    for ending in wbk json csv map h npy png tmx svg outlines.json clearance.npy; do
        outputs+=(-o "out/lakes.$ending")
    done
    quietly walkbake bake "$2/lakes.level.json" --body "$2/hero.png" --body ellipse:40x30 --index --regions \
        --threads "$3" "${outputs[@]}" --report out/report.json --depfile lakes.d
}
bake_all "$work/first" lakes 1
bake_all "$work/second/deeper down" lakes 5
diff -r "$work/first" . || fail "the bytes depend on the folder or the threads"
bake_all "$work/third" "$work/third/lakes" 2
diff -r -x report.json "$work/first/out" out || fail "the bytes depend on how the inputs are named"
echo "ok: the same bytes in any folder and on any number of threads"
