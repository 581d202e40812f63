#!/bin/sh
# A compiler launcher that keeps what the compiler printed beside the object file, as OBJECT.log. This lets
# `./dev test` fail on a warning that `./dev build` only showed, without compiling everything again with -Werror.
# usage: keep_warnings.sh COMPILER ARGUMENT...
previous=
for word; do
    [ "$previous" = -o ] && log=$word.log
    previous=$word
done
"$@" 2>"$log"
code=$?
cat "$log" >&2
exit $code
