#!/usr/bin/env bash
# Usage: install.sh JOB...
# Installs what those jobs of packages.txt need and this machine lacks. Without apt, it lists them instead.
set -euo pipefail

wanted=()
for job in "$@"; do
  read -ra names <<<"$(sed -n "s/^$job://p" "$(dirname "$0")/packages.txt" | tr '\n' ' ')"
  wanted+=("${names[@]}")
done

if [[ $(uname) == Darwin ]]; then
  [[ " $* " != *" build "* ]] || cat >&2 <<END
On macOS walkbake needs: brew install$(sed -n 's/^brew://p' "$(dirname "$0")/packages.txt")
Homebrew lacks stb: pass the folder of stb_image.h as CMAKE_FLAGS=-DWALKBAKE_STB_INCLUDE=DIR, or take all the
libraries from vcpkg with "cmake --preset vcpkg".
END
  exit 0
fi
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
  echo "walkbake needs your system's equivalents of these Debian packages: ${wanted[*]}" >&2
  exit 0
fi

is_present() {
  # Node often comes from its own makers, whose package holds npm and conflicts with Debian's.
  case $1 in
    nodejs) command -v node >/dev/null && return ;;
    npm) command -v npm >/dev/null && return ;;
  esac
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

missing=()
for name in "${wanted[@]}"; do
  is_present "$name" || [[ " ${missing[*]} " == *" $name "* ]] || missing+=("$name")
done
((${#missing[@]} > 0)) || exit 0

as_root=(env DEBIAN_FRONTEND=noninteractive)
if ((EUID != 0)); then
  if ! command -v sudo >/dev/null; then
    echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
  as_root=(sudo "${as_root[@]}")
fi
echo "Installing the missing packages with apt-get, as root: ${missing[*]}"
"${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand." >&2
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
