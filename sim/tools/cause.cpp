#include "sim/tools/cause.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "sim/interface/path.hpp"

namespace redoubt {
namespace {

constexpr std::size_t kHashDigits = 16;

/// A difference spreads from the input to the player's own figure, from there to the entities, and last to
/// the totals in "game". So the first section in that order stays the same for one bug, while the whole list
/// depends on how far it got before a checkpoint.
int distance_from_cause(std::string_view section) {
    if (section == "input") return 0;
    if (section == kHeroPath) return 1;
    return section == "game" ? 3 : 2;
}

bool is_hex(char c) { return is_ascii_digit(c) || (c >= 'a' && c <= 'f'); }
bool is_in_word(char c) { return is_ascii_digit(c) || is_ascii_letter(c) || c == '_'; }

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
    const std::size_t whole = end_of(sign, is_ascii_digit);
    if (whole == sign) return 0;
    const bool has_fraction =
        whole + 1 < text.size() && text[whole] == '.' && is_ascii_digit(text[whole + 1]);
    return has_fraction ? end_of(whole + 1, is_ascii_digit) : whole;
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

std::string place_of(const Verdict& verdict) {
    if (!verdict.failure) return {};
    const FailureDetails& failure = *verdict.failure;
    // Where a hang is stopped or memory runs out is a matter of chance, so those have no place.
    if (verdict.status == Status::crash) {
        for (const StackCall& call : failure.stack) {
            if (is_our_call(call) && call.function) return printable(*call.function);
        }
    }
    if (!failure.desync || failure.desync->sections.empty()) return {};
    return printable(std::ranges::min(failure.desync->sections, {}, distance_from_cause));
}

std::string cause_of(const Verdict& verdict) {
    const std::string place = place_of(verdict);
    return fmt::format("{}{}{}: {}", to_string(verdict.status), place.empty() ? "" : " in ",
                       mask_numbers(place),
                       verdict.failure ? mask_numbers(printable(verdict.failure->message)) : "");
}

std::vector<Verdict> failures_of(const ReplayResult& replay) {
    if (replay.verdict.passed()) return {};
    std::vector<Verdict> failures = replay.other_failures.value_or(std::vector<Verdict>());
    failures.insert(failures.begin(), replay.verdict);
    return failures;
}

bool is_our_call(const StackCall& call) {
    constexpr std::array<std::string_view, 5> kOurFolders{"cli", "core", "report", "sim", "tests"};
    return call.file && std::ranges::count(kOurFolders, call.file->substr(0, call.file->find('/'))) > 0;
}

std::vector<std::string> rerun_words(const std::string& path, const Verdict& verdict,
                                     std::span<const std::string> limit_words) {
    const Status status = verdict.status;
    const bool was_killed = status == Status::crash && (!verdict.failure || verdict.failure->stack.empty());
    const bool needs_limits = status == Status::timeout || status == Status::out_of_memory || was_killed;
    std::vector<std::string> words{"redoubt", needs_limits ? "batch" : "replay", as_operand(path)};
    if (needs_limits) words.insert(words.end(), limit_words.begin(), limit_words.end());
    return words;
}

}  // namespace redoubt
