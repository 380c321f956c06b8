#!/usr/bin/env bash
# usage: arm64.sh BUILD
# The ARM64 build under qemu: its kernels, its pinned hashes, the C API and the samples.
# shellcheck source=tests/ports/support.sh
source "$(dirname "$0")/support.sh"

qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
ctest --test-dir "$build" -R '^(capi.*|core|image)$' -j "$(nproc)" --no-tests=error --output-on-failure
"${qemu[@]}" "$build/tests/test_move" --warn NoTests '*one hash*'
"${qemu[@]}" "$build/tests/test_path" --warn NoTests 'pinned routes*'
use_program "${qemu[@]}" "$build/walkbake"
expect_native_bytes
