#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/json_fields.hpp"
#include "sim/tools/context.hpp"

namespace redoubt {

struct NewOptions {
    std::string folder;
    std::optional<std::string>
        language;  ///< One of `starter_languages`, or none for a game in our own files.
};

struct NewResult {
    std::string folder;
    std::optional<std::string> language;
    std::optional<std::string> sim;  ///< What --sim takes, from within the folder.
    std::vector<std::string> files;  ///< Relative to the folder.

    static void fields(auto& self, auto&& field) {
        field("folder", self.folder);
        field("language", self.language);
        field("sim", self.sim);
        field("files", self.files);
    }
};

std::vector<std::string_view> starter_languages();

/// Writes a small game: in our own files, or in a language with its adapter, a replay and a test command. If
/// any of its files is already there, it writes none.
Result<NewResult> write_starter(const NewOptions& options, ToolContext& context);

}  // namespace redoubt
