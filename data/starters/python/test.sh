#!/bin/sh
# Verifies every replay. Arguments go to redoubt batch, such as --junit results.xml.
set -e
cd "$(dirname "$0")"
exec "${REDOUBT:-redoubt}" batch replays --sim 'python3 adapter.py' "$@"
