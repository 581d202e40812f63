#!/usr/bin/env bash
# Runs every command that starts a thread, with a program that was built with ThreadSanitizer.
# usage: tests/matrix/threads.sh REDOUBT    (from the root of the tree)
set -euo pipefail

redoubt=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# libav is not instrumented, so the locks among its own threads cannot be seen.
export TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1

[[ $(nm "$redoubt") == *__tsan_init* ]] || {
    echo "threads: $redoubt was not built with ThreadSanitizer" >&2
    exit 1
}

# The sanitizer needs its own memory map, which a kernel's widest randomisation can take.
run() { setarch --addr-no-randomize "$redoubt" "$@" >/dev/null; }

play=(data/replays/meadow.replay --size 320x180)
run video "${play[@]}" --from 1:00 --to 1:03 -o "$scratch/a.mp4" -o "$scratch/a.gif" -o "$scratch/a.mkv" \
    -v 2>"$scratch/log" || { cat "$scratch/log" && exit 1; }
run profile meadow --bot greedy --ticks 300 --size 320x180 --render --every 2 --encode mkv --runs 2
run balance crossroads --runs 6 -j 4 --sweep rules.home_hp=5,20 --solve "$scratch/win.replay" --solve-steps 500000
echo "threads: no race in video, profile --encode or balance"
