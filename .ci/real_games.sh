#!/usr/bin/env bash
# Checks the release build on games that others made, which are kept outside this repository.
# usage: .ci/real_games.sh FOLDER
set -euo pipefail

folder=${1:?usage: .ci/real_games.sh FOLDER}
games=$folder/games
redoubt=build/release/bin/redoubt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "real games: $*" >&2
    exit 1
}

# play GAME [FLAG...]
play() {
    "$redoubt" run "$@" --bot greedy --seed 7 --record "$scratch/play.replay"
    "$redoubt" replay "$scratch/play.replay"
    "$redoubt" shot "$scratch/play.replay" --at end-5s -o "$scratch/play.png"
}

final_hash() { "$redoubt" state "$1" --bot greedy --hashes | tail -n 1; }

"$folder/tools/fidelity" "$redoubt"

for game in course-a course-b kingdom-lite renamed-keys village-rush window-section; do play "$games/$game"; done

# The campaign has barracks, and enemies that fight their soldiers.
for game in "$games/campaign" "$games"/campaign/levels/level_0[12]; do
    "$redoubt" run "$game" 2>"$scratch/refusal" && fail "$game plays although its barracks are not simulated"
    grep -q "'barracks'.*\[unread-keys\]" "$scratch/refusal" || fail "$game is refused for something else"
    play "$game" --allow not-simulated
    head -n 1 "$scratch/play.replay" | grep -q '"barracks"' || fail "the replay of $game does not name what it ignores"
done
play "$games/kingdom-lite" --level "$games/kingdom-lite/WavesTest.json"

[[ $(final_hash "$games/window-section") == "$(final_hash "$games/course-b")" ]] ||
    fail "window-section does not play as course-b does"

for game in course-b village-rush; do
    "$redoubt" balance "$games/$game" --solve "$scratch/win.replay" -o "$scratch/balance.json"
    "$redoubt" replay "$scratch/win.replay" --expect 'end outcome == won' --expect 'end cheated == false'
    python3 - "$scratch/balance.json" <<'EOF' || fail "the win rates of $game do not rise with skill"
import json, sys
rates = [bot["win_rate"] for bot in json.load(open(sys.argv[1]))["bots"]]
sys.exit(rates != sorted(rates) or rates[0] == rates[-1])
EOF
done

"$redoubt" run "$games/campaign/levels/level_03" 2>"$scratch/refusal" && fail "level_03 plays without its Boss"
grep -q "error: .*'Boss'" "$scratch/refusal" || fail "level_03 is refused for something other than its Boss"

"$redoubt" check "$games" >"$scratch/problems" && fail "check passes level_03"
[[ $(grep -c ': error: ' "$scratch/problems") == 1 ]] || fail "check finds more errors than the Boss"
grep -q 'barracks.*\[not-simulated\]' "$scratch/problems" || fail "check does not say that barracks are not simulated"
