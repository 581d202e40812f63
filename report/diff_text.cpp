#include "report/diff_text.hpp"

#include <fmt/format.h>

#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr std::int64_t kMostLines = 12;

std::string describe_lone_commands(Node result) {
    const std::int64_t count = result["differing_commands"].integer();
    if (count <= 0) return {};
    std::string text =
        fmt::format("{} in only one{}:\n", counted(count, "command"),
                    count > kMostLines ? fmt::format(", ending with these {}", kMostLines) : "");
    std::int64_t left = std::ssize(result["commands"]);
    result["commands"].for_each_item([&](Node command) {
        if (left-- <= kMostLines)
            text += fmt::format("  {}: {}\n", command["only_in"].raw() == "a" ? "A" : "B",
                                describe_command(command));
    });
    return text;
}

std::string describe_verdict(Node result) {
    if (!result["tick"])
        return fmt::format("the same at every tick from {} to {}\n", result["from"].integer(),
                           describe_tick({result["to"].integer()}));
    return fmt::format("they part at {}{}{}{}\n", describe_tick({result["tick"].integer()}),
                       result["status"].raw() == "crash" ? ", where B crashes" : "",
                       result["message"] ? ": " : "", result["message"].text());
}

}  // namespace

std::string describe_fields(Node parent, std::string_view indent) {
    std::string text;
    std::int64_t count = 0;
    parent["fields"].for_each_item([&](Node field) {
        const auto side = [&](std::string_view key) {
            return field[key].text().empty() ? "none" : field[key].text();
        };
        if (count++ < kMostLines)
            text += fmt::format("{}{}: {} against {}\n", indent, field["path"].text(), side("a"), side("b"));
    });
    if (count > kMostLines) text += fmt::format("{}and more, which --json lists\n", indent);
    return text;
}

std::string describe_diff(Node result) {
    std::string text = fmt::format("A is {}, and B is {}{}\n", result["a"].text(), result["b"].text(),
                                   result["same_game"] ? "" : "; their games differ");
    text += describe_verdict(result) + describe_fields(result, "  ") + describe_lone_commands(result);
    result["pictures"].for_each_item([&](Node path) { text += fmt::format("wrote {}\n", path.text()); });
    return text;
}

}  // namespace redoubt::report
