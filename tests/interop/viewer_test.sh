#!/usr/bin/env bash
# The page of `walkbake view`, in headless Chromium. CHROMIUM names another than the one on the PATH.
# shellcheck source=tests/interop/web/setup.sh
source "$WALKBAKE_SOURCE/tests/interop/web/setup.sh"

install_packages
export CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)}
for name in viewer viewer_art viewer_proofs viewer_truth viewer_watch viewer_worlds; do
  node "$WALKBAKE_SOURCE/tests/interop/web/$name.mjs"
done
