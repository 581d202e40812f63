#include "report/audit_text.hpp"

#include <fmt/format.h>

#include "report/diff_text.hpp"
#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

std::string describe_way(Node way) {
    constexpr std::size_t kMostCalls = 6;
    const Node failure = way["failure"];
    if (!failure)
        return fmt::format("  {:<12}{:<9}{}\n", way["name"].text(), way["status"].text(),
                           way["detail"].text());
    const std::string when = failure["tick"] ? " at " + describe_tick({failure["tick"].integer()}) : "";
    const std::string message = failure["message"].text();
    return fmt::format(
        "  {:<12}{:<9}{}{}{}{}\n{}", way["name"].text(), "FAILED", way["status"].text(), when,
        message.empty() ? "" : ": ", message,
        failure["stack"] ? describe_evidence(failure, kMostCalls) : describe_fields(failure, "    "));
}

}  // namespace

std::string describe_audit(Node result) {
    std::string text = result["game"].text() + ":";
    if (result["ticks"].integer() > 0)
        text += fmt::format(" {} and {}", counted(result["ticks"].integer(), "tick"),
                            counted(result["commands"].integer(), "command"));
    text += '\n';
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    result["ways"].for_each_item([&](Node way) {
        text += describe_way(way);
        passed += way["status"].raw() == "passed" ? 1 : 0;
        failed += way["failure"] ? 1 : 0;
    });
    return text + fmt::format("{} passed, {} failed, {} skipped\n", passed, failed,
                              std::ssize(result["ways"]) - passed - failed);
}

}  // namespace redoubt::report
