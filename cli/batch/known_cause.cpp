#include "cli/batch/known_cause.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/batch/cause.hpp"

namespace redoubt::cli {
namespace {

using report::mask_numbers;

/// What comes before and after the first `separator`.
std::pair<std::string, std::string> cut(std::string_view text, std::string_view separator) {
    const std::size_t at = std::min(text.find(separator), text.size());
    return {std::string(trim(text.substr(0, at))),
            std::string(trim(text.substr(std::min(at + separator.size(), text.size()))))};
}

/// The part of a failed expectation's message that says what was expected, and not what was found.
std::string what_was_expected(std::string_view message) {
    return cut(cut(message, ", but ").first, ": ").first;
}

}  // namespace

KnownCause KnownCause::parse(std::string_view text) {
    auto [opening, message] = cut(text, ": ");
    if (opening.ends_with(':')) opening.pop_back();
    const auto [kind, tick] = cut(opening, " at tick ");
    const auto [status, place] = cut(kind, " in ");
    return {status, place, tick, message};
}

KnownCause KnownCause::of(report::Node failure) {
    const report::Node details = failure["failure"];
    KnownCause cause{.status = failure["status"].text(),
                     .place = mask_numbers(report::place_of(failure)),
                     .message = std::string(trim(details["message"].text()))};
    if (details["expectation"]) cause.place = fmt::format("'{}'", details["expectation"].text());
    // The messages of all desyncs read alike.
    if (cause.status == "desync") cause.tick = details["tick"].text();
    return cause;
}

bool KnownCause::covers(const KnownCause& found) const {
    // A listed text may have its numbers, or N for each.
    const auto names = [](const std::string& listed, const std::string& part) {
        return listed.empty() || listed == part || listed == mask_numbers(part);
    };
    if (status != found.status || (!tick.empty() && tick != found.tick)) return false;
    if (!message.empty() && mask_numbers(message) != mask_numbers(found.message)) return false;
    if (status != "expectation") return names(mask_numbers(place), found.place);
    return names(place, found.place) && names(what_was_expected(message), what_was_expected(found.message));
}

std::string KnownCause::text() const {
    return fmt::format("{}{}{}{}{}: {}", status, place.empty() ? "" : " in ", place,
                       tick.empty() ? "" : " at tick ", tick, mask_numbers(message));
}

}  // namespace redoubt::cli
