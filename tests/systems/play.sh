#!/usr/bin/env bash
# Records, verifies and draws a play of a game, as a new user would.
# usage: play.sh REDOUBT GAME_FOLDER OUTPUT_FOLDER
set -euo pipefail
redoubt=$1 game=$2 out=$3

"$redoubt" run "$game" --bot greedy --seed 7 --record "$out/play.replay"
"$redoubt" replay "$out/play.replay"
"$redoubt" state "$out/play.replay" --at end --hashes >"$out/hashes.txt"
"$redoubt" shot "$out/play.replay" --at end-10s --overlay ranges -o "$out/shot.png"
"$redoubt" video "$out/play.replay" --from end-10s --to end-9s -o "$out/clip.mkv"
