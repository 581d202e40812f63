#!/bin/sh
# Builds the game and verifies every replay. Arguments go to redoubt batch, such as --junit results.xml.
set -e
cd "$(dirname "$0")"
"${CXX:-c++}" -std=c++17 -O2 -g -shared -fPIC -I. game.cpp adapter.cpp -o lanes.so
exec "${REDOUBT:-redoubt}" batch replays --sim ./lanes.so "$@"
