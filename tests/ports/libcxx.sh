#!/usr/bin/env bash
# usage: libcxx.sh BUILD
# With libc++ the samples give the same bytes, though it orders ties and hash tables in other ways.
# shellcheck source=tests/ports/support.sh
source "$(dirname "$0")/support.sh"

use_program "$build/walkbake"
expect_native_bytes
