#!/bin/sh
# Builds the toy, records a play, and verifies and audits it. It writes into out/, under the current folder.
set -e
here=$(dirname "$0")
redoubt=$(command -v "${REDOUBT:-redoubt}") || { echo "put redoubt on the PATH, or its path in REDOUBT" >&2 && exit 2; }

# Redoubt's headers are in its source tree, or else installed beside the program.
mkdir -p out
"${CXX:-c++}" -std=c++17 -O1 -shared -fPIC -I "$here/../../../sim/api" -I "$(dirname "$redoubt")/../include" \
    "$here/physics.cpp" -lbox2d -o out/physics.so

export REDOUBT_SIM=out/physics.so
"$redoubt" run --bot swinger --seed 7 --expect 'end outcome == won' --record out/physics.replay
"$redoubt" replay out/physics.replay
"$redoubt" audit out/physics.replay --way twice,process,memory
