# shellcheck shell=bash
# What the scripts here share. It moves to a scratch folder, so that nothing can lean on the checkout.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 2

fail() {
    echo "package: $*" >&2
    exit 1
}

# build SOURCE_FOLDER BUILD_FOLDER [CMAKE_ARGUMENT...]
build() {
    cmake -S "$1" -B "$2" -G Ninja "${@:3}" >/dev/null
    cmake --build "$2" >"$2/log" || fail "$1 does not build: $(tail -n 30 "$2/log")"
}

# try_game BUILD_FOLDER REDOUBT
# Runs small_game, whose recording must pass and end on the hash that it printed.
try_game() {
    local printed symbols
    printed=$("$1/small_game" "$1") || fail "$1/small_game failed"
    symbols=$(nm "$1/small_game")
    [[ $symbols != *lua_newstate* ]] || fail "our Lua would clash with a game's own"
    "$2" replay "$1/game.replay" --expect "end hash == ${printed%%[[:space:]]*}"
}

# Copies the project of a game that takes Redoubt as a package into a folder.
copy_game() {
    mkdir "$1"
    cp "$root"/tests/package/{CMakeLists.txt,small_game.cpp} "$1"
}
