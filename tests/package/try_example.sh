#!/usr/bin/env bash
# Plays the example with real keys and clicks, on a display of 1280 x 720 that is its own, and verifies what it records.
# usage: xvfb-run tests/package/try_example.sh PLAY    (with redoubt on the PATH)
set -euo pipefail
play=$(realpath "$1")
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
export SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
trap 'jobs -p | xargs -r kill -9; rm -rf "$scratch"' EXIT

# until_that WHAT COMMAND...
until_that() {
    for _ in {1..600}; do
        "${@:2}" && return
        sleep 0.05
    done
    fail "the example never $1"
}

recorded() { grep -qs "$1" "$recording"; }
await() { until_that "recorded $1" recorded "$1"; }

# start GAME RECORDING
start() {
    recording=$2
    "$play" "$1" "$recording" &
    game=$!
    await '"tick":60,"hashes"'
    xdotool mousemove 640 360 windowfocus --sync "$(xdotool search --name "$1")"
}

# choose X Y ROW COMMAND
# In both games a tile is 45 pixels, and tile (0, 0) begins at (10, 44). A menu opens to the right of its tile, in rows
# of 26 pixels. The right button closes one that has stayed open.
choose() {
    local x=$((10 + 45 * $1)) y=$((44 + 45 * $2))
    xdotool click 3 mousemove $((x + 22)) $((y + 22)) click 1 mousemove $((x + 80)) $((y + 10 + 26 * $3)) click 1
    await "\"$4\""
}

hold() {
    xdotool keydown "$1"
    await "\"move $2\""
    xdotool keyup "$1"
}

start meadow whole.replay
choose 11 5 0 'place archer 11 5'
choose 11 5 0 'upgrade archer'
hold a '-1 0'
hold s '0 1'
xdotool key j k
await '"flash"'
await '"impact"'
# Frames stutter, with input that piles up meanwhile.
for key in w d w; do
    kill -STOP "$game"
    xdotool keydown "$key" sleep 0.4
    kill -CONT "$game"
    xdotool sleep 0.1 keyup "$key"
done
hold d '1 0'
xdotool key F5
until_that "saved a bug report" compgen -G 'bug-*.replay'
xdotool key Escape
wait "$game" || fail "the example failed"
for replay in whole.replay bug-*.replay; do
    redoubt replay "$replay" --expect 'end towers.count == 1' --expect 'end refused == 0' \
        --expect 'end cheated == false'
done

start meadow cut.replay
choose 11 5 0 'place archer 11 5'
kill -9 "$game"
wait "$game" 2>/dev/null || true
! redoubt replay cut.replay >verdict || fail "a recording that was cut off passes as whole"
grep -q truncated verdict || fail "a recording that was cut off is not called truncated"
redoubt replay cut.replay --allow-truncated --expect 'end towers.count == 1'

# This game has no hero, so the pilot's keys do nothing.
start bastion genre.replay
xdotool key w j k space
await '"call_wave"'
choose 9 5 0 'place bow 9 5'
choose 9 5 2 'sell 9 5'
choose 10 5 0 'place bow 10 5'
choose 10 5 0 'upgrade 10 5'
choose 10 5 3 'become 10 5 sniper'
choose 10 5 1 'target 10 5 weakest'
choose 11 5 0 'place bow 11 5' # That is on the road.
xdotool key Escape
wait "$game" || fail "the example failed"
! recorded '"do":"\(move\|flash\|impact\)' || fail "the example commands a hero that is not there"
redoubt replay genre.replay --expect 'end towers.count == 1' --expect 'end refused >= 1'
redoubt state genre.replay --at end >last.json
grep -q '"kind": "sniper", "x": 10, "y": 5, .*"target": "weakest"' last.json || fail "the bow is no sniper: $(cat last.json)"
