#pragma once

// All of Redoubt's library. What these headers declare keeps working in every later release. Structs may gain
// members at their end and enums may gain values, so avoid structured bindings and give a switch a default.
#include <redoubt/command.hpp>
#include <redoubt/entities.hpp>
#include <redoubt/game.hpp>
#include <redoubt/profiler.hpp>
#include <redoubt/result.hpp>
#include <redoubt/screen.hpp>
#include <redoubt/skin.hpp>
#include <redoubt/speaker.hpp>
#include <redoubt/world.hpp>
