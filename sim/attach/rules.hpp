#pragma once

#include <memory>

#include "sim/attach/adapter.hpp"
#include "sim/interface/rules.hpp"

namespace redoubt::attach {

/// The rules of a user's own game, as every tool takes them.
std::unique_ptr<Ruleset> rules_of(std::shared_ptr<Adapter> adapter);

}  // namespace redoubt::attach
