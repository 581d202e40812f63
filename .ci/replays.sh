#!/usr/bin/env bash
# Batch-replays the project's own recordings, and shows that this check can fail. The reports are left in out/.
set -euo pipefail
cd "$(dirname "$0")/.."

redoubt=build/release/bin/redoubt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$redoubt" batch data --invariants -o out/replays.html --junit out/replays.xml

# must_fail WHY ARGUMENT...
must_fail() {
    local code=0
    env -u GITHUB_ACTIONS -u GITHUB_STEP_SUMMARY "$redoubt" batch "${@:2}" >"$scratch/log" 2>&1 || code=$?
    ((code == 1)) && return
    cat "$scratch/log"
    echo "replays: a batch with $1 exited with $code, not 1" >&2
    exit 1
}

cp -r data/replays "$scratch"
sed -i '$s/"hash":"[0-9a-f]*"/"hash":"0000000000000000"/' "$scratch/replays/meadow.replay"
must_fail "a wrong hash on the last tick" "$scratch/replays"
must_fail "towers that nobody can afford" data \
    --set tower.archer.cost=9999 --set tower.gunner.cost=9999
