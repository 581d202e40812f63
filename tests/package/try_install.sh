#!/usr/bin/env bash
# Installs a build, moves the tree elsewhere, and tries it there.
# usage: tests/package/try_install.sh BUILD_FOLDER
set -euo pipefail
built=$(realpath "${1:?usage: try_install.sh BUILD_FOLDER}")
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

cmake --install "$built" --prefix first >/dev/null
mv first moved
"$root/tests/package/try_prefix.sh" moved
