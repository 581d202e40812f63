#!/usr/bin/env bash
# Checks that every toolchain and vector target plays and draws the replays exactly as scalar g++ does.
# usage: tests/matrix/run.sh BUILD_FOLDER REPLAY_FOLDER    (from the root of the tree)
set -euo pipefail
shopt -s nullglob

out=$1
replays=("$2"/*.replay)
reference=$out/gcc-scalar.txt

fail() {
    echo "matrix: $*" >&2
    exit 1
}

# build NAME COMPILER [CMAKE_ARGUMENT...]
build() {
    cmake -S tests/matrix -B "$out/$1" -G Ninja -DCMAKE_CXX_COMPILER="$2" -DREDOUBT_STRICT=ON \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DCMAKE_CXX_COMPILER_LAUNCHER="env;CCACHE_BASEDIR=$PWD;ccache" "${@:3}" >/dev/null
    cmake --build "$out/$1"

    local command
    command=$(ninja -C "$out/$1" -t commands -s CMakeFiles/print_hashes.dir/print_hashes.cpp.o)
    [[ $command != *" -Werror "* ]] || fail "our strict warnings reached a project that embeds us: $command"
}

# compare NAME [EMULATOR]
compare() {
    local program=("${@:2}" "$out/$1/print_hashes") targets target output
    targets=$("${program[@]}")
    [[ $targets != scalar ]] || fail "$1 offers no vector target"
    for target in $targets; do
        output=$out/$1-$target.txt
        [[ $output != "$reference" ]] || continue
        "${program[@]}" "$target" "${replays[@]}" >"$output" || fail "$1 with $target does not verify the replays"
        diff -u "$reference" "$output" || fail "$1 with $target differs from gcc with scalar"
        echo "matrix: $1 with $target gives the same $(grep -c ' tick ' "$output") hashes"
    done
}

((${#replays[@]})) || fail "there are no replays in $2"

build gcc g++
"$out/gcc/print_hashes" scalar "${replays[@]}" >"$reference" || fail "gcc with scalar does not verify the replays"
grep -q ' frame ' "$reference" || fail "gcc with scalar drew nothing"
compare gcc

build clang clang++-19
compare clang

# Only fmt's headers are used, but its CMake package lies among the host's libraries.
fmt_folder=$(sed -n 's/^fmt_DIR:PATH=//p' "$out/gcc/CMakeCache.txt")
build aarch64 aarch64-linux-gnu-g++ -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_EXE_LINKER_FLAGS=-static -Dfmt_DIR="$fmt_folder"
compare aarch64 qemu-aarch64
