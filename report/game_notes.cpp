#include "report/game_notes.hpp"

#include <fmt/ranges.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"

namespace redoubt::report {

std::vector<GameNote> game_notes(const ResultHeader& header) {
    std::vector<GameNote> notes;
    if (!header.overrides.empty()) notes.push_back({"Overrides", shell_line(header.overrides)});
    if (!header.ignored_keys.empty())
        notes.push_back({"Ignored keys of the game's files",
                         printable(fmt::format("{}", fmt::join(header.ignored_keys, ", ")))});
    return notes;
}

}  // namespace redoubt::report
