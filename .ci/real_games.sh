#!/usr/bin/env bash
# Checks the release build on games that others made, which are kept outside this repository.
# usage: .ci/real_games.sh FOLDER
set -euo pipefail

folder=${1:?usage: .ci/real_games.sh FOLDER}
redoubt=build/release/bin/redoubt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$folder/tools/fidelity" "$redoubt"
for game in course-a course-b village-rush; do
    "$redoubt" run "$folder/games/$game" --bot greedy --seed 7 --record "$scratch/$game.replay"
    "$redoubt" replay "$scratch/$game.replay"
done
