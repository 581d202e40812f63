#pragma once

// All of Redoubt's library. What these headers declare keeps working in every later release: structs only
// gain members at their end, and enums only gain values.
#include <redoubt/command.hpp>
#include <redoubt/entities.hpp>
#include <redoubt/game.hpp>
#include <redoubt/profiler.hpp>
#include <redoubt/result.hpp>
#include <redoubt/screen.hpp>
#include <redoubt/speaker.hpp>
#include <redoubt/world.hpp>
