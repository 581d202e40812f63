#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/batch/known_cause.hpp"
#include "core/io/result.hpp"

namespace redoubt::cli {

/// The open bugs that may fail without failing a batch, each by its replay and its cause.
class KnownFailures {
public:
    /// What became of one replay.
    struct Outcome {
        std::string replay;
        std::vector<KnownCause> failures{};         ///< None if it passed.
        std::vector<std::string_view> unchecked{};  ///< The statuses that this run could not have found.
    };

    /// None.
    KnownFailures() = default;

    static Result<KnownFailures> read(const std::string& path);

    /// The list that is about to be saved there, or a new one. A file of another kind is an error.
    static Result<KnownFailures> read_to_update(const std::string& path);

    /// Whether a replay is listed with any cause.
    bool lists(const std::string& replay) const;

    /// The indices of the failures that are not known. A line of the list excuses one failure at most.
    std::vector<std::size_t> new_failures(const Outcome& outcome) const {
        return match(outcome).new_failures;
    }

    /// Whether the replay is listed, and has passed every check that the list says it fails.
    bool is_fixed(const Outcome& outcome) const;

    /// The listed replays that are not there.
    std::vector<std::string> absent_replays() const;

    /// The file's text with the failures among `outcomes` added, and without the lines that they disprove.
    std::string text_after(std::span<const Outcome> outcomes) const;

private:
    struct Line {
        std::string text;
        KnownCause cause{};  ///< Empty in a comment or a blank line.
    };

    struct Match {
        std::vector<std::size_t> new_failures;
        std::vector<std::size_t> disproved_lines;
    };

    Match match(const Outcome& outcome) const;
    std::span<const std::size_t> lines_of(const std::string& replay) const;

    std::string path_;
    std::vector<Line> lines_;
    std::map<std::string, std::vector<std::size_t>> lines_by_replay_;  ///< By its real path.
};

}  // namespace redoubt::cli
