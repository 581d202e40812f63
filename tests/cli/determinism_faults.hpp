#pragma once

#include <string_view>

#include "sim/village/rules/world.hpp"

/// Takes the real step, with the fault of that name if it is one that changes a play without failing it.
void step_with_fault(std::string_view fault, redoubt::World& world, void (*real_step)(redoubt::World&));
