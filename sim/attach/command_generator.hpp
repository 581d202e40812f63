#pragma once

#include <memory>

#include "sim/attach/description.hpp"
#include "sim/interface/command_generator.hpp"

namespace redoubt::attach {

/// Makes random commands of the forms that a simulation has described, which must outlive it. Null if it has
/// described none.
std::unique_ptr<CommandGenerator> make_generator(const Description& description);

}  // namespace redoubt::attach
