#pragma once

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/invocation.hpp"

namespace redoubt::cli {

/// Options that the help lists together.
struct OptionGroup {
    std::string_view title;
    std::vector<Option> options;
};

/// Among a subcommand's formats, lets -o name a folder.
inline constexpr std::string_view kFolderFormat = "/";

struct Subcommand {
    std::string_view name;
    std::string_view summary;
    std::string_view example;
    std::vector<OptionGroup> groups;  ///< Without those that every subcommand has.
    Result<ExitCode> (*run)(Invocation& call);
    report::Reopen reopen;                    ///< Reads its result back, for `redoubt report`.
    std::vector<std::string_view> formats{};  ///< The extensions that -o takes besides .json.

    /// Flags that users expect it to have, each with what to do instead.
    std::vector<std::pair<std::string_view, std::string_view>> advice{};

    bool has_reports() const { return std::ranges::count(formats, ".html") > 0; }
};

/// In the order of the help. The parser, the man page and the completions come from this too.
std::vector<Subcommand> all_subcommands();

/// Those that every subcommand has.
OptionGroup common_options();

}  // namespace redoubt::cli
