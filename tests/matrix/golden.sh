#!/usr/bin/env bash
# Compares the hashes of states, frames and particles that a build prints with golden.txt. After a change that is
# meant to alter them, look at the new pictures, and then pipe this script's output to `patch tests/matrix/golden.txt`.
# usage: tests/matrix/golden.sh VECTOR_TARGET [EMULATOR...] PRINT_HASHES    (from the root of the tree)
set -euo pipefail
export LC_ALL=C

"${@:2}" "$1" data/particles/*.lua tests/matrix/*.lua data/replays/*.replay | diff -u tests/matrix/golden.txt -
