#!/bin/bash
# The last commit through a git URL, fetched into the sample game.

# shellcheck source=tests/interop/support.sh
source "$(dirname "$0")/support.sh"

if [[ ! -e $WALKBAKE_SOURCE/.git ]]; then
    echo "skipped: this is not a git checkout"
    exit 77
fi
url=file://$WALKBAKE_SOURCE
commit=$(git -C "$WALKBAKE_SOURCE" rev-parse HEAD)

# Any search for a package, header or library now fails.
mkdir nothing
alone=(-DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,INCLUDE,LIBRARY}"=ONLY")
PATH=$WALKBAKE_BUILD:$PATH
for compiler in g++ clang++; do
    try_game "game-fetched-with-$compiler" "${alone[@]}" -DCMAKE_CXX_COMPILER=$compiler \
        -DCMAKE_CXX_FLAGS=-fno-exceptions \
        -DWALKBAKE_REPOSITORY="$url" -DWALKBAKE_TAG="$commit"
done
