#!/usr/bin/env bash
# Makes a starter with `redoubt new`, or builds the physics example, and uses it as its README says.
# usage: tests/package/try_starter.sh REDOUBT cpp|c|python|node|physics
set -euo pipefail
PATH=$(dirname "$(realpath "${1:?usage: try_starter.sh REDOUBT LANGUAGE}")"):$PATH
language=$2
unset REDOUBT REDOUBT_SIM
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# result KEY ARGUMENT...: prints a key of the result of a command, which must pass.
result() { redoubt "${@:2}" --json | python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }

try_adapter() {
    redoubt check --sim "$REDOUBT_SIM" --strict
    redoubt fuzz --runs 4 --ticks 20s
}

if [[ $language == physics ]]; then
    "$root/docs/examples/physics/test.sh"
    export REDOUBT_SIM=out/physics.so
    try_adapter
    redoubt run --expect 'end outcome == lost' --expect 'end joints.count == 6'
    redoubt shot out/physics.replay --at 2s -o shot.png
    exit
fi

REDOUBT_SIM=$(result sim new "my game" --lang "$language")
export REDOUBT_SIM
"my game/test.sh" # All four verify the same replay.
cd "my game"
try_adapter
redoubt audit replays/win.replay

# The bots play alike too, to a win and to a loss. A seed that lost a digit would give another hash.
redoubt new ../twin --lang python >/dev/null
for play in "builder 18446744073709551557 won" "careless 9007199254740993 lost"; do
    read -r bot seed outcome <<<"$play"
    run=(run --bot "$bot" --seed "$seed" --expect "end outcome == $outcome")
    ours=$(result hash "${run[@]}")
    twins=$(result hash "${run[@]}" --sim "python3 ../twin/adapter.py")
    [[ $ours == "$twins" ]] || fail "$bot ends on $ours in $language, but on $twins in Python"
done

# expect_failure TEXT COMMAND...
expect_failure() {
    local code=0
    "${@:2}" &>log || code=$?
    ((code == 1)) && grep -qF -- "$1" log && return
    fail "'${*:2}' exited with $code, and should have failed with '$1': $(cat log)"
}

# A changed rule fails the test command. C++ has the same script as C, and takes too long to build twice.
if [[ $language != cpp ]]; then
    sed -i 's/gold += 6/gold += 66/' game.*
    expect_failure desync ./test.sh
fi
if [[ $language == node ]]; then
    sed -i 's/gold += 66/gold += NaN/' game.js
    expect_failure gold redoubt run --bot builder
fi
