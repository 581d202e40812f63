#!/usr/bin/env bash
# On each system, follows the README from a fresh clone of the last commit and then plays a game. The hashes and the
# pixels must be those of this machine's own build, and each build must verify what the other recorded.
# usage: tests/systems/run.sh REDOUBT GAME_FOLDER SYSTEM...    (from the root of the tree)
set -euo pipefail
redoubt=$1 game=$2
out=build/systems

# try_system NAME
try_system() {
    local work=$out/$1
    git clone --quiet . "$work/clone"
    cp -rL --no-preserve=mode "$game" "$work/game"
    cp "$out/expected/play.replay" "$work/expected.replay"
    tests/systems/enter.sh "$1" "$work" bash -euxc '
        clone/dev demo
        clone/dev install prefix
        prefix/bin/redoubt --version
        clone/tests/systems/play.sh prefix/bin/redoubt game .
        prefix/bin/redoubt replay expected.replay
        clone/.ci/no_warnings.sh clone/build/release redoubt redoubt-bench redoubt_whole manuals'
    "$redoubt" replay "$work/play.replay"
    diff "$out/expected/hashes.txt" "$work/hashes.txt"
    "$redoubt" compare "$out/expected/shot.png" "$work/shot.png"
    "$redoubt" compare "$out/expected/clip.mkv" "$work/clip.mkv"
}

rm -rf "$out/expected"
mkdir -p "$out/expected"
cp -rL --no-preserve=mode "$game" "$out/expected/game"
tests/systems/play.sh "$redoubt" "$out/expected/game" "$out/expected" >/dev/null

failed=()
for name in "${@:3}"; do
    if [[ ! $name =~ ^[a-z]+(-[0-9]+)?$ ]]; then
        echo "systems: '$name' is not the name of a system. To name a game, put --game FOLDER first." >&2
        exit 2
    fi
    rm -rf "${out:?}/$name"
    mkdir "$out/$name"
    echo "systems: trying $name; its output goes to $out/$name/log"
    start=$SECONDS
    # Inside an `if`, bash would carry on after a step that fails.
    set +e
    (set -e && try_system "$name") &>"$out/$name/log"
    code=$?
    set -e
    if ((code == 0)); then
        echo "systems: $name gives the same hashes and pixels, with no compiler warning ($((SECONDS - start)) s)"
    else
        tail -n 30 "$out/$name/log" >&2
        failed+=("$name")
    fi
done
((${#failed[@]})) || exit 0
echo "systems: failed on ${failed[*]}" >&2
exit 1
