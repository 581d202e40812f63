#include "report/shrink_text.hpp"

#include <fmt/format.h>

#include "report/batch/digest.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string describe_size(Node size) {
    return fmt::format("{}, {}, {}, {} to spawn", counted(size["commands"].integer(), "command"),
                       counted(size["ticks"].integer(), "tick"), counted(size["waves"].integer(), "wave"),
                       size["spawn_entries"].integer());
}

/// Its script, if that is short, and how to run it.
std::string describe_repro(Node repro) {
    constexpr std::size_t kMostCommands = 12;
    std::string text;
    std::size_t listed = 0;
    repro["script"].for_each_item([&](Node line) {
        if (listed++ < kMostCommands) text += fmt::format("    {}\n", line.text());
    });
    if (listed > kMostCommands) text += fmt::format("    and {} more\n", listed - kMostCommands);
    return text + fmt::format("  rerun: {}\n", repro["rerun"].text());
}

}  // namespace

std::string describe_shrink(Node result) {
    return fmt::format("{}, {}\n  before: {}\n  after:  {}\n{}wrote {} after {}{}\n", result["status"].text(),
                       describe_failure(result), describe_size(result["before"]),
                       describe_size(result["after"]), describe_repro(result), result["output"].text(),
                       counted(result["trials"].integer(), "trial"),
                       result["interrupted"] ? "; it was interrupted, so less may still fail" : "");
}

std::string describe_fuzz(Node result) {
    std::string text;
    result["findings"].for_each_item([&](Node finding) {
        text += fmt::format("{} x {}: {}{}\n  {}\n  {}\n{}\n", finding["count"].integer(),
                            finding["status"].text(), finding["file"].text(),
                            finding["new"] ? "" : " (saved before, and left as it is)",
                            describe_failure(finding), describe_size(finding), describe_repro(finding));
    });
    const auto findings = static_cast<std::int64_t>(result["findings"].size());
    return text + fmt::format("{}: {} in {} of {}: {}, and {} of which {} were refused\n", verdict_of(result),
                              counted(findings, "distinct failure"),
                              counted(result["runs"].integer(), "game"), result["game"].text(),
                              counted(result["ticks"].integer(), "tick"),
                              counted(result["commands"].integer(), "command"), result["refused"].integer());
}

}  // namespace redoubt::report
