#!/usr/bin/env bash
# usage: libraries.sh TOOLCHAIN_FILE ROOT
# Fills ROOT/usr with walkbake's libraries for another system, from this machine's own Debian or Ubuntu packages.
# It changes nothing outside ROOT, and does nothing if that is filled already.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
toolchain=$(realpath "$1")
root=$(realpath -m "$2")
[[ ! $root/done -nt $here/CMakeLists.txt || ! $root/done -nt $0 ]] || exit 0
rm -rf "${root:?}"/{apt,sources,build,usr}
mkdir -p "$root"/{apt/{sources.d,lists/partial,cache},sources}

# These are headers alone, and the same for every system.
dpkg-query --listfiles libcli11-dev nlohmann-json3-dev libfmt-dev libstb-dev libutfcpp-dev libfast-float-dev catch2 |
  grep -E '^/usr/(include|(share|lib)/cmake)/' | tar -c --no-recursion -T - -P --transform 's,^/,,S' | tar -x -C "$root"

# Catch2's own package file insists on an archive that the tests do not use.
mkdir -p "$root/usr/lib/cmake/Catch2"
cat >"$root/usr/lib/cmake/Catch2/Catch2Config.cmake" <<END
add_library(Catch2::Catch2 INTERFACE IMPORTED)
target_include_directories(Catch2::Catch2 INTERFACE "$root/usr/include")
END

# Most machines list no sources, so apt gets a list of its own, made from the system's.
shopt -s nullglob
for list in /etc/apt/sources.lis[t] /etc/apt/sources.list.d/{debian,ubuntu}*.{list,sources}; do
  sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$root/apt/sources.d/$(basename "$list")"
done
apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$root/apt/sources.d"
  -o "Dir::State::Lists=$root/apt/lists" -o "Dir::Cache=$root/apt/cache" -o "APT::Sandbox::User=$(id -un)")
echo "Building zlib, zstd, pugixml and yaml-cpp from their source packages, in $root"
"${apt[@]}" update
release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
cd "$root/sources"
for name in zlib libzstd pugixml yaml-cpp; do
  # A mirror may list an update whose files it lacks. The release's own version stays there.
  if ! "${apt[@]}" source --download-only "$name" &>/dev/null; then
    echo "warning: the newest $name cannot be fetched, so it is taken as it was in $release, without updates." >&2
    rm -f "$name"_*
    "${apt[@]}" source --download-only "$name/$release" >/dev/null
  fi
  dpkg-source --no-check -x "$name"_*.dsc "$name" >/dev/null 2>&1
done

cmake -S "$here" -B "$root/build" -G Ninja --log-level=WARNING --toolchain "$toolchain" -DSOURCES="$root/sources" \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_{C,CXX}_FLAGS="-O2 -DNDEBUG -w" -DCMAKE_INSTALL_PREFIX="$root/usr" >/dev/null
cmake --build "$root/build" --target install >"$root/log" || { cat "$root/log" >&2; exit 1; }
rm -rf "${root:?}"/{apt,sources,build}
touch "$root/done"
