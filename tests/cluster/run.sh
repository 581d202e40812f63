#!/usr/bin/env bash
# usage: run.sh REDOUBT
# Runs batches through a real Slurm, and compares them with a local one.
set -euo pipefail
redoubt=$(readlink -f "$1")
rats=$(readlink -f "$(dirname "$0")/../attach/rats.py")
# shellcheck source=tests/cluster/slurm.sh
source "$(dirname "$0")/slurm.sh"

work=$(mktemp -d)
finish() {
    local code=$? children
    trap '' INT TERM HUP
    stop_slurm
    mapfile -t children < <(jobs -pr)
    if ((${#children[@]})); then kill "${children[@]}" 2>/dev/null || true; fi
    if ((code == 0)); then rm -rf "$work"; else echo "cluster: the logs are in $work" >&2; fi
}
trap finish EXIT
trap 'exit 130' INT TERM HUP

make_corpus() {
    local seed
    mkdir corpus
    for seed in {1..8}; do
        "$redoubt" run meadow --bot greedy --seed "$seed" --ticks $((seed * 900)) --record "corpus/good $seed.replay"
    done
    "$redoubt" run meadow --ticks 300 --expect '2s coins < 0' --record corpus/poor.replay || (($? == 1))
    sed '$s/"hash":"./"hash":"x/' 'corpus/good 1.replay' >corpus/desync.replay
    head -n 9 'corpus/good 2.replay' >corpus/cut.replay
    echo junk >$'corpus/it\'s \xff.replay'
    echo 'corpus/cut.replay | truncated' >known.txt

    # The task that reads this pipe cannot finish until it is let through, so it can be killed at leisure.
    mkfifo gate.replay
}

let_through() { timeout 60 cp 'corpus/good 1.replay' gate.replay; }

# Job control keeps the shell from making a background job ignore SIGINT.
start_batch() {
    set -m
    "$redoubt" batch corpus gate.replay --known-failures known.txt -o "$1/result.json" --junit "$1/junit.xml" \
        "${@:2}" >"$1.out" 2>"$1.err" &
    batch=$!
    set +m
}

expect_exit() {
    local code=0
    wait "$batch" || code=$?
    ((code == $1)) || fail "the batch exited with $code, not $1"
}

only_the_gate_is_left() { [[ $(squeue --noheader --array --format=%T) == RUNNING ]]; }
is_submitted_again() { grep -q 'submitting shard . of 4 again' slurm.err; }

# holds EXPRESSION FILE...: whether Python finds it true of the results `a` and `b`, without their timing.
holds() {
    python3 - "$@" <<'END' || fail "this does not hold: $*"
import json, sys
results = [json.load(open(path)) for path in sys.argv[2:]]
timings = [result.pop("timing") for result in results]
sys.exit(not eval(sys.argv[1], dict(zip("ab", results), timing=timings[0])))
END
}

start_slurm "$work/daemons"
mkdir "$work/100% shared"
cd "$work/100% shared"
make_corpus >/dev/null

start_batch local
let_through
expect_exit 1
holds 'a["passed"] == 9 and a["failed"] == 3 and a["known_failures"] == 1' local/result.json

start_batch slurm --slurm 4 --sbatch=--cpus-per-task=2 --sbatch=--time=5
wait_until "three of four tasks have ended" only_the_gate_is_left
compgen -G 'redoubt-slurm-*/shard-1.log' >/dev/null || fail "the tasks have no logs"
scancel --signal=KILL --full "$(squeue --noheader --format=%i)"
wait_until "the killed task is submitted again" is_submitted_again
let_through
expect_exit 1
holds 'a == b' slurm/result.json local/result.json
untimed() { sed -E 's/ time(stamp)?="[^"]*"//g; s,(local|slurm)/,,g' "$1"; }
cmp <(untimed slurm/junit.xml) <(untimed local/junit.xml) || fail "the JUnit files differ"
holds 'timing["jobs"] == 4 * 2' slurm/result.json
echo "cluster: with one task killed, Slurm gives the results of a local run"

wait_until "the queue is empty" is_queue_empty
start_batch interrupted --slurm 4
wait_until "three of four tasks have ended" only_the_gate_is_left
kill -INT "$batch"
expect_exit 130
wait_until "the job is cancelled" is_queue_empty
holds 'a["interrupted"] and a["total"] == 13 and 0 < a["statuses"]["skipped"] < 13' interrupted/result.json
echo "cluster: an interrupt cancels the job, and reports what had finished"

scontrol update partitionname=test maxtime=10
for request in --time=30 --nodes=2 --cpus-per-task=99; do
    start_batch impossible --slurm 4 --sbatch="$request"
    expect_exit 2
    grep -q 'can never start.*Partition' impossible.err || fail "a job with $request ends without Slurm's reason"
    wait_until "the job is cancelled" is_queue_empty
done
echo "cluster: a job that can never start is cancelled"

# The second hides the id in a way that the batch does not recognise, so the job has to be found in the queue.
for quiet in --quiet -OQ; do
    start_batch quiet --slurm 1 --sbatch="$quiet"
    let_through
    expect_exit 1
    holds 'a == b' quiet/result.json local/result.json
done
echo "cluster: a quiet sbatch gives the results of a local run"

mkdir attached
sim=$(printf 'python3 %q' "$rats")
for seed in 1 2 3; do "$redoubt" run --sim "$sim" --seed "$seed" --ticks 200 --record "attached/$seed.replay"; done >/dev/null
sed -i '$s/"hash":"./"hash":"x/' attached/2.replay
"$redoubt" batch attached --sim "$sim" -o attached-local.json >/dev/null || (($? == 1))
"$redoubt" batch attached --sim "$sim" -o attached-slurm.json --slurm 2 >/dev/null 2>attached.err || (($? == 1))
holds 'a == b and a["passed"] == 2 and a["failed"] == 1' attached-slurm.json attached-local.json
echo "cluster: an attached game gives the results of a local run"

start_batch refused --slurm 4 --slurm-poll 100ms --sbatch=--partition=nowhere
expect_exit 2
grep -q 'nvalid partition' refused.err || fail "a refusal lacks sbatch's own words"
! compgen -G 'redoubt-slurm-*' || fail "a work folder is left"
echo "cluster: passed in $SECONDS s"
