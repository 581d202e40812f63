#include "sim/tools/batch/known_failures.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include <fmt/format.h>

#include "core/io/source.hpp"
#include "core/io/text.hpp"
#include "sim/tools/batch/path_text.hpp"
#include "sim/tools/cause.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;

/// One line of the file.
struct ListEntry {
    std::string replay;
    KnownCause cause;
};

constexpr std::size_t kMostBytes = std::size_t{64} << 20;
constexpr std::string_view kHeading = "# Replays that may fail for now, one on each line: PATH | CAUSE";

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path real = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : real;
}

fs::path folder_of(const std::string& list) { return real_path(fs::path(list).parent_path() / "."); }

/// The replay that a list in `folder` means by `name`.
fs::path locate(const fs::path& folder, const std::string& name) {
    std::error_code ignored;
    const bool is_here = !fs::exists(fs::symlink_status(folder / name, ignored)) && fs::exists(name, ignored);
    return real_path(is_here ? fs::path(name) : folder / name);
}

/// How a list in `folder` spells a replay. A link keeps its own name, which is the same in every checkout.
std::string spelling_of(const fs::path& folder, const fs::path& replay) {
    const std::string name = (folder_of(replay) / replay.filename()).lexically_relative(folder);
    const std::string quoted = quoted_path(name);
    const bool is_plain = quoted.size() == name.size() + 2 && trim(name) == name && !name.starts_with('#') &&
                          name.find('|') == std::string::npos;
    return is_plain ? name : quoted;
}

Result<ListEntry> parse_entry(const Source& source, std::string_view line) {
    const auto error = [&](std::string_view at, std::string message) {
        return Diagnostic{"known-failures", std::move(message), source.position(at)};
    };
    std::string_view rest = line;
    const std::optional<std::string> quoted = take_quoted_path(rest);
    if (!quoted && line.starts_with('"'))
        return error(line, R"(this path has no closing quote, or an escape other than \", \\, \n or \377)");
    const std::size_t bar = std::min(rest.find('|'), rest.size());
    const std::string_view bare = trim(rest.substr(0, bar));
    const std::string_view cause = trim(rest.substr(std::min(bar + 1, rest.size())));
    if (quoted && !bare.empty()) return error(bare, "expected | after the path");
    const std::string replay = quoted.value_or(std::string(bare));
    if (replay.empty()) return error(line, "expected the path of a replay before the |");
    if (cause.empty()) return error(cause, "expected PATH | CAUSE, such as 'bugs/leak.replay | expectation'");
    ListEntry entry{replay, KnownCause::parse(cause)};
    const std::string_view status = entry.cause.status;
    constexpr std::array kStatuses = names_of(Status{});
    const std::span<const std::string_view> statuses = std::span(kStatuses).subspan(1);
    if (std::ranges::count(statuses, status) == 0)
        return error(cause, fmt::format("a cause must start with a status, not {}{}", quote(status),
                                        suggest(status, statuses)));
    return entry;
}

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

KnownCause KnownCause::of(const Verdict& verdict) {
    const FailureDetails& failure = *verdict.failure;
    KnownCause cause{.status = std::string(to_string(verdict.status)),
                     .place = mask_numbers(place_of(verdict)),
                     .message = std::string(trim(printable(failure.message)))};
    if (!failure.expectation.empty()) cause.place = fmt::format("'{}'", printable(failure.expectation));
    // The messages of all desyncs read alike.
    if (verdict.status == Status::desync && failure.tick) cause.tick = std::to_string(failure.tick->raw);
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

Result<KnownFailures> KnownFailures::read(const std::string& path) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMostBytes));
    const fs::path folder = folder_of(path);
    KnownFailures known;
    known.path_ = path;
    for (std::size_t i = 0; i < source.line_count() && !source.text().empty(); ++i) {
        known.lines_.push_back({std::string(source.line(i))});
        const std::string_view line = trim(source.line(i));
        if (line.empty() || line.starts_with('#')) continue;
        REDOUBT_TRY_ASSIGN(ListEntry entry, parse_entry(source, line));
        known.lines_.back().cause = std::move(entry.cause);
        known.lines_by_replay_[locate(folder, entry.replay)].push_back(i);
    }
    return known;
}

Result<KnownFailures> KnownFailures::read_to_update(const std::string& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) && !fs::is_directory(path, ignored)) {
        KnownFailures fresh;
        fresh.path_ = path;
        fresh.lines_.push_back({std::string(kHeading)});
        return fresh;
    }
    Result<KnownFailures> known = read(path);
    if (known) return known;
    Diagnostic error = known.error();
    error.message = "this file is not a list of known failures, so it was not changed: " + error.message;
    return error;
}

std::vector<std::size_t> KnownFailures::lines_of(const std::string& replay) const {
    if (lines_by_replay_.empty()) return {};
    const auto found = lines_by_replay_.find(real_path(replay));
    return found == lines_by_replay_.end() ? std::vector<std::size_t>() : found->second;
}

KnownFailures::Match KnownFailures::match(const Findings& findings) const {
    Match match{std::vector<std::size_t>(findings.failures.size()), {}};
    std::iota(match.new_failures.begin(), match.new_failures.end(), 0);
    // A line that says more chooses first, so that a vague one does not take its failure.
    std::vector<std::size_t> lines = lines_of(findings.replay);
    std::ranges::sort(lines, std::greater{},
                      [&](std::size_t i) { return std::pair(lines_[i].cause.text().size(), i); });
    for (const std::size_t line : lines) {
        const KnownCause& cause = lines_[line].cause;
        const auto excused = std::ranges::find_if(
            match.new_failures, [&](std::size_t i) { return cause.covers(findings.failures[i]); });
        if (excused != match.new_failures.end())
            match.new_failures.erase(excused);
        else if (std::ranges::count(findings.unchecked, cause.status) == 0)
            match.disproved_lines.push_back(line);
    }
    return match;
}

bool KnownFailures::is_fixed(const Findings& findings) const {
    const std::size_t lines = lines_of(findings.replay).size();
    return findings.failures.empty() && lines > 0 && match(findings).disproved_lines.size() == lines;
}

std::vector<std::string> KnownFailures::absent_replays() const {
    std::vector<std::string> absent;
    std::error_code ignored;
    for (const auto& [replay, lines] : lines_by_replay_) {
        if (!fs::exists(replay, ignored)) absent.push_back(spelling_of(folder_of(path_), replay));
    }
    return absent;
}

std::string KnownFailures::text_after(std::span<const Findings> all) const {
    const fs::path folder = folder_of(path_);
    std::vector<std::string> texts;
    texts.reserve(lines_.size());
    for (const Line& line : lines_) texts.push_back(line.text + '\n');
    for (const Findings& findings : all) {
        const auto [new_failures, disproved_lines] = match(findings);
        for (const std::size_t i : disproved_lines) texts[i].clear();
        // New causes join the old ones, under the comment that belongs to their replay.
        const std::vector<std::size_t> own = lines_of(findings.replay);
        std::string& lines = own.empty() ? texts.emplace_back() : texts[own.back()];
        for (const std::size_t i : new_failures)
            lines +=
                fmt::format("{} | {}\n", spelling_of(folder, findings.replay), findings.failures[i].text());
    }
    return join(texts, "");
}

}  // namespace redoubt
