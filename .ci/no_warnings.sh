#!/usr/bin/env bash
# Fails if the compiler warned about any object file of the targets, in this build or an earlier one.
# keep_warnings.sh has saved what it printed.
# usage: no_warnings.sh BUILD_FOLDER TARGET...
set -euo pipefail
cd "$1"
warnings=$(ninja -t inputs "${@:2}" | sed -n '/^\//!s/\.o$/.o.log/p' | xargs --no-run-if-empty cat)
[[ -n $warnings ]] || exit 0
printf '%s\n' "$warnings" "The compiler's warnings above count as errors." >&2
exit 1
