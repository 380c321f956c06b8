#!/usr/bin/env bash
# The modules keep their order and their privacy.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/interop/support.sh
source "$here/../interop/support.sh"

# plant FILE LINE
plant() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >>"$1"
}
plant lib/src/pipeline/io/secret.hpp '#include <walkbake/check/check.hpp>'
plant lib/src/pipeline/query/a.cpp '#include "../io/secret.hpp"'
plant lib/internal/walkbake/io/inner.hpp '#include <unistd.h>'
plant lib/src/pipeline/query/b.cpp '#include <filesystem>'
plant lib/include/walkbake/io/outer.hpp '#include <walkbake/io/inner.hpp>'
plant tests/io/a_test.cpp 'using namespace std;'
plant tests/io/b_test.cpp 'fmt::join'
plant lib/src/pipeline/misc/a.cpp ''
plant lib/src/pipeline/platform/posix/a.cpp '#include <unistd.h>'
mkdir tools samples
expect "faults found in a tree that has eight" "$(bash "$here/rules.sh" . | wc -l)" 8

faults=$(bash "$here/rules.sh" "$WALKBAKE_SOURCE")
[[ -z $faults ]] || fail $'\n'"$faults"
