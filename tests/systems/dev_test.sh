#!/usr/bin/env bash
# Runs `dev` on a small project that compiles with a warning, and with an apt that lacks the packages in $UNAVAILABLE.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    cat log >&2
    echo "dev_test: $*" >&2
    exit 1
}

# expect EXIT_CODE TEXT TASK...
expect() {
    local code=0
    PATH=$scratch/bin ./dev "${@:3}" &>log || code=$?
    ((code == $1)) || fail "'${*:3}' exited with $code, not $1"
    grep -qF -- "$2" log || fail "'${*:3}' did not print: $2"
}

mock() {
    printf '#!/usr/bin/env bash\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

mkdir -p bin docs/examples out/demo tests/pages/node_modules
cp -r "$root"/{dev,.ci,CMakePresets.json} .
touch docs/examples/demo.html tests/pages/{package-lock.json,node_modules/.installed-lock.json}
echo 'int main() { int forgotten; }' >main.cpp
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(small CXX)
add_executable(redoubt main.cpp)
set_target_properties(redoubt PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
target_compile_options(redoubt PRIVATE -Wall $<$<BOOL:${REDOUBT_STRICT}>:-Werror>)
foreach(target redoubt-bench redoubt_whole manuals)
  add_custom_target(${target})
endforeach()
enable_testing()
add_test(NAME runs COMMAND redoubt)
END

# The PATH has only these programs, so neither a browser nor LLVM's tools.
for program in as bash c++ cat ccache cmake cp ctest cmp dirname env grep ld ninja nproc paste readlink realpath \
    sed xargs; do
    ln -s "$(command -v "$program")" bin
done
mock node ''
mock npm ''
mock sudo '"$@"'
# shellcheck disable=SC2016 # The mocks expand them.
{
    mock dpkg-query '[[ " $UNAVAILABLE $NOT_INSTALLED " != *" ${*: -1} "* ]] && echo "ii "'
    mock apt-get 'for word; do [[ " $UNAVAILABLE " != *" $word "* ]] || exit 100; done
        [[ $* == *--simulate* ]] || echo "apt-get ${*: -1}"'
}
unset CHROMIUM CXX
export CCACHE_DIR=$scratch/ccache

export UNAVAILABLE='libmimalloc-dev chromium-headless-shell clang-tidy-22 clang-19' NOT_INSTALLED=libpixman-1-dev
expect 0 'unused variable' build
expect 0 'apt-get libpixman-1-dev' demo
expect 0 'going on without the missing peers' install prefix
expect 2 'snap install chromium' test
expect 2 "LLVM's own apt repository for version 22" lint
expect 2 "LLVM's own apt repository for version 19" sanitize
UNAVAILABLE=libfmt-dev expect 2 'cannot install these packages on this system: libfmt-dev' build

mock google-chrome ''
expect 1 'unused variable' test
grep -q 'no work to do' log || fail "going from one task to another compiled the program again"
echo 'int main() {}' >main.cpp
expect 0 '100% tests passed' test
