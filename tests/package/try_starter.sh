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
    redoubt fuzz --runs 3 --ticks 10s -o failures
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
redoubt audit --bot builder --ticks 8s --way twice,process,save,rollback,memory

# same_as_python OUTCOME ARGUMENT...
same_as_python() {
    local run=(run --quiet --expect "end outcome == $1" "${@:2}") ours twins
    ours=$(result hash "${run[@]}")
    twins=$(result hash "${run[@]}" --sim "python3 ../twin/adapter.py")
    [[ $ours == "$twins" ]] || fail "'${*:2}' ends on $ours in $language, but on $twins in Python"
}

# The bots and the refusals are alike too. A seed that lost a digit would give another hash.
redoubt new ../twin --lang python >/dev/null
same_as_python won --bot builder --seed 18446744073709551557
same_as_python lost --bot careless --seed 9007199254740993
printf '0 %s\n' 'build 3 2 fire' 'build 16 1 ice' 'build 1 1 wood' 'build 1 1 ice now' 'dance' 'build 3 3 ice' \
    'build 3 3 fire' 'build 4 3 fire' 'build 5 3 fire' 'sell 2 now' 'sell 1' 'sell 1' >refused.script
same_as_python lost --script refused.script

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
    expect_failure "gold is NaN" redoubt run --bot builder
fi
