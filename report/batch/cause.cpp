#include "report/batch/cause.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace redoubt::report {
namespace {

constexpr std::size_t kHashDigits = 16;

/// A difference spreads from these sections in this order more often than against it. So the first that
/// differs stays the same for one bug, while the whole list depends on how far it got before a checkpoint.
constexpr std::array<std::string_view, 7> kSectionsByCause{"input",   "hero",  "enemies", "towers",
                                                           "bullets", "drops", "game"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_hex(char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); }
bool is_in_word(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/// The length of the number or hash that `text` starts with, or 0.
std::size_t number_length(std::string_view text, bool starts_word) {
    const auto end_of = [&](std::size_t from, auto belongs) {
        return static_cast<std::size_t>(std::find_if_not(text.begin() + from, text.end(), belongs) -
                                        text.begin());
    };
    if (starts_word && text.starts_with("0x")) return end_of(2, is_hex);
    if (starts_word && end_of(0, is_hex) == kHashDigits && end_of(0, is_in_word) == kHashDigits)
        return kHashDigits;
    const std::size_t sign = starts_word && text.starts_with('-') ? 1 : 0;
    const std::size_t whole = end_of(sign, is_digit);
    if (whole == sign) return 0;
    const bool has_fraction = whole + 1 < text.size() && text[whole] == '.' && is_digit(text[whole + 1]);
    return has_fraction ? end_of(whole + 1, is_digit) : whole;
}

std::string first_section(Node sections) {
    const auto* first = kSectionsByCause.end();
    sections.for_each_item(
        [&](Node section) { first = std::min(first, std::ranges::find(kSectionsByCause, section.text())); });
    return first == kSectionsByCause.end() ? "" : std::string(*first);
}

std::string crashed_function(Node stack) {
    std::string found;
    stack.for_each_item([&](Node frame) {
        if (found.empty() && is_our_call(frame)) found = frame["function"].text();
    });
    return found;
}

}  // namespace

std::string mask_numbers(std::string_view text) {
    std::string masked;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = number_length(text.substr(at), at == 0 || !is_in_word(text[at - 1]));
        masked += length > 0 ? 'N' : text[at];
        at += std::max<std::size_t>(length, 1);
    }
    return masked;
}

std::string place_of(Node result) {
    // Where a hang is stopped or memory runs out is a matter of chance, so those have no place.
    if (result["status"].text() == "crash") return crashed_function(result["failure"]["stack"]);
    return first_section(result["failure"]["sections"]);
}

std::string cause_of(Node result) {
    const std::string place = place_of(result);
    return fmt::format("{}{}{}: {}", result["status"].text(), place.empty() ? "" : " in ",
                       mask_numbers(place), mask_numbers(result["failure"]["message"].text()));
}

std::vector<Node> failures_of(Node result) {
    if (result["status"].raw() == "passed") return {};
    std::vector failures{result};
    result["other_failures"].for_each_item([&](Node other) { failures.push_back(other); });
    return failures;
}

bool is_our_call(Node frame) {
    constexpr std::array<std::string_view, 5> kOurFolders{"cli", "core", "report", "sim", "tests"};
    const std::string_view file = frame["file"].raw();
    return std::ranges::count(kOurFolders, file.substr(0, file.find('/'))) > 0;
}

Brevity brevity_of(Node result) {
    return {result["length"].integer(), result["failure"]["tick"].integer(), result["index"].integer()};
}

}  // namespace redoubt::report
