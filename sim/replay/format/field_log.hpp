#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/replay/format/header.hpp"

// What is special to reading a field log: a replay that a game printed itself, among its other output.
namespace redoubt {

/// The index of the header among a file's lines. Only that of a field log may come after other lines.
std::size_t find_header(std::span<const std::string_view> lines);

/// Whether a line that is not JSON is surely the game's other output, and not a damaged line of the replay.
bool is_game_output(std::string_view line);

/// Such a line as JSON, which a replay with hashes can hold too.
std::string output_as_json(std::string_view line);

/// Whether a state line's object is more than empty objects, which ask for nothing.
bool gives_value(json::Value state);

/// An error if a line that is not JSON has text, such as a logger's timestamp, in front of an object.
Result<> check_no_prefix(const Source& source, std::string_view line);

/// A GameSupplier for a file that is only described. The game that stands in for a missing one takes any
/// command and any path, and cannot be played.
Result<> supply_unknown_game(ReplayHeader& header);

}  // namespace redoubt
