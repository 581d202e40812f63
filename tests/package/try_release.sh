#!/usr/bin/env bash
# Tries a .deb, without installing it, and a game that fetches the checkout's last commit from a git URL.
# usage: tests/package/try_release.sh DEB
set -euo pipefail
deb=$(realpath "${1:?usage: try_release.sh DEB}")
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

apt-get install --simulate -qq "$deb" >/dev/null || fail "apt cannot meet the dependencies of $deb"
for needed in libavcodec libpng libdw1 libedit2 libfmt-dev; do
    [[ $(dpkg-deb --field "$deb" Depends) == *$needed* ]] || fail "$deb does not depend on $needed"
done
dpkg-deb --extract "$deb" unpacked
"$root/tests/package/try_prefix.sh" unpacked/usr

copy_game game
build game game/build -DURL="file://$root" -DTAG="$(git -C "$root" rev-parse HEAD)"
! grep -iE 'libav|gtest|rapidcheck|benchmark|box2d|spdlog|CLI11|libpng' game/build/build.ninja ||
    fail "a game that fetches us gets more than it needs"
try_game game/build unpacked/usr/bin/redoubt
echo "package: $deb and FetchContent work"
