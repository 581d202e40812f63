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

std::vector<GameNote> game_notes(Node result) {
    std::vector<std::string> words;
    result["overrides"].for_each_item([&](Node word) { words.emplace_back(word.raw()); });
    std::string keys;
    result["ignored_keys"].for_each_item([&](Node key) { keys += (keys.empty() ? "" : ", ") + key.text(); });

    std::vector<GameNote> notes;
    if (!words.empty()) notes.push_back({"Overrides", shell_line(words)});
    if (!keys.empty()) notes.push_back({"Ignored keys of the game's files", keys});
    return notes;
}

}  // namespace redoubt::report
