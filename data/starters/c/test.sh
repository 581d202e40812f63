#!/bin/sh
# Builds the game and verifies every replay. Arguments go to redoubt batch, such as --junit results.xml.
set -e
cd "$(dirname "$0")"
"${CC:-cc}" -std=c99 -O2 -g -shared -fPIC -I. game.c adapter.c -o lanes.so -lm
exec "${REDOUBT:-redoubt}" batch replays --sim ./lanes.so "$@"
