#pragma once

#include <string>

// The JSON Schemas (draft-07) of the game files, derived from the table of keys.
namespace redoubt {

std::string write_level_schema();
std::string write_config_schema();

}  // namespace redoubt
