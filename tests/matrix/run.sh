#!/usr/bin/env bash
# Checks that every toolchain, optimiser, CPU and vector target plays and draws the shipped replays, and bakes the
# particle scripts, exactly as golden.txt says, and that a game built with each records what this machine's
# program verifies.
# usage: tests/matrix/run.sh BUILD_FOLDER REDOUBT    (from the root of the tree)
set -euo pipefail

out=$1
redoubt=$2

fail() {
    echo "matrix: $*" >&2
    exit 1
}

# build NAME COMPILER FLAGS [CMAKE_ARGUMENT...]
build() {
    cmake -S tests/matrix -B "$out/$1" -G Ninja -DCMAKE_CXX_COMPILER="$2" -DREDOUBT_STRICT=ON -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="$3" \
        -DCMAKE_CXX_COMPILER_LAUNCHER="env;CCACHE_BASEDIR=$PWD;ccache" "${@:4}" >/dev/null
    cmake --build "$out/$1"

    local command
    command=$(ninja -C "$out/$1" -t commands | grep ' -o CMakeFiles/small_game\.dir/')
    [[ $command != *" -Werror "* ]] || fail "our strict warnings reached a project that embeds us: $command"
}

# Unpacks Debian's Lua for arm64 into a folder. apt keeps its state there too, so the system stays as it is.
fetch_arm64_lua() (
    mkdir -p "$1"/{lists,cache/archives}/partial
    cd "$1"
    touch status
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache="$PWD/cache"
        -o Dir::State::Lists="$PWD/lists" -o Dir::State::status="$PWD/status")
    "${apt[@]}" update && "${apt[@]}" download liblua5.4-dev && dpkg -x liblua5.4-dev_*.deb . &&
        cp usr/include/aarch64-linux-gnu/* usr/include/lua5.4
)

# compare_game NAME PROGRAM...
compare_game() {
    local folder=$out/$1-game
    mkdir -p "$folder"
    "${@:2}" "$folder" | tr -d '\r' >"$folder/printed" || fail "the game of $1 failed"
    diff "$out/gcc-O3-game/printed" "$folder/printed" || fail "the game of $1 ends, looks or sounds otherwise"
    "$redoubt" replay "$folder/game.replay" >/dev/null || fail "what $1 recorded does not pass"
    echo "matrix: $1 records a replay that passes here"
}

# compare NAME BUILD [EMULATOR...]
compare() {
    local program=("${@:3}" "$out/$2/print_hashes") targets target
    targets=$("${program[@]}")
    [[ $targets != scalar ]] || fail "$1 offers no vector target"
    for target in $targets; do
        tests/matrix/golden.sh "$target" "${program[@]}" || fail "$1 with $target differs from golden.txt"
        echo "matrix: $1 with $target gives the golden hashes"
    done
    compare_game "$1" "${@:3}" "$out/$2/small_game"
}

build gcc-O3 g++ '-O3 -DNDEBUG'
compare gcc-O3 gcc-O3

# The cross builds need only the headers of our dependencies, without the C library that lies among them.
headers=$(realpath "$out")/headers
mkdir -p "$headers"
ln -sf /usr/include/{fmt,hwy,rapidjson,xxhash.h} "$headers"
cross=(-DCMAKE_EXE_LINKER_FLAGS=-static -DXXHASH_INCLUDE_DIR="$headers" -DHIGHWAY_INCLUDE_DIR="$headers"
    -DRAPIDJSON_INCLUDE_DIR="$headers" -Dfmt_DIR="$(sed -n 's/^fmt_DIR:PATH=//p' "$out/gcc-O3/CMakeCache.txt")")

if [[ $(uname -m) == x86_64 ]]; then
    # Naming /usr/include as implicit keeps the packages from putting the host's C library on the path.
    build mingw x86_64-w64-mingw32-g++-posix "-O2 -DNDEBUG -isystem $headers" -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_SYSTEM_PROCESSOR=x86_64 "${cross[@]}" -DLUA_CXX_LIBRARY= -DHOST_INCLUDE=/usr/include
    WINEPREFIX=$(realpath "$out")/wine WINEDEBUG=-all compare_game mingw wine "$out/mingw/small_game.exe"

    # This CPU has neither AVX nor FMA, so the C library takes other paths too.
    compare nehalem gcc-O3 qemu-x86_64 -cpu Nehalem
fi

lua=$(realpath "$out")/lua-arm64
lua_library=$lua/usr/lib/aarch64-linux-gnu/liblua5.4-c++.a
[[ -f $lua_library ]] || fetch_arm64_lua "$lua" || fail "apt could not fetch liblua5.4-dev for arm64"
build aarch64 aarch64-linux-gnu-g++ '-O2 -DNDEBUG' \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 "${cross[@]}" \
    -DLUA_CXX_INCLUDE_DIR="$lua/usr/include/lua5.4" -DLUA_CXX_LIBRARY="$lua_library"
compare aarch64 aarch64 qemu-aarch64

for setup in 'clang-O3 clang++-19 -O3 -DNDEBUG' 'clang-O0 clang++-19 -O0' 'gcc-O0 g++ -O0'; do
    read -r name compiler flags <<<"$setup"
    build "$name" "$compiler" "$flags"
    compare "$name" "$name"
done
