#!/usr/bin/env bash
# usage: static.sh BUILD
# The statically linked program gives the samples' bytes, and works where there is no other file: no library, no /proc
# and no /tmp.
# shellcheck source=tests/ports/support.sh
source "$(dirname "$0")/support.sh"

unpack_package
use_program "$work/package/bin/walkbake"
expect_native_bytes

in_root() {
    if ((EUID == 0)); then chroot "$@"; else PATH=$PATH:/usr/sbin unshare --map-root-user chroot "$@"; fi
}
if ! in_root / true 2>/dev/null; then
    echo "Skipped: the empty root folder, since this user may not change the root folder. Run it as root."
    exit 77
fi

mkdir root
cp package/bin/walkbake "$game"/{*.json,*.png} root
# The C library would convert this with a module that it loads.
iconv -t UTF-16 "$game/meadow.level.json" >root/meadow.level.json
for command in 'bake meadow.level.json -o out/meadow.wbk' 'path out/meadow.wbk --from spawn --to well' \
    'replay out/meadow.wbk --trace play.trace.json' 'check meadow.level.json --threads 2 --pictures out'; do
    read -ra words <<<"$command"
    report=$(in_root root /walkbake "${words[@]}")
    expect "${words[0]} in an empty root folder" "$report" "$(cd root && "$WALKBAKE_BUILD/walkbake" "${words[@]}")"
done
