#pragma once

#include <map>
#include <span>

#include "sim/tools/verdict.hpp"

namespace redoubt {

/// One failure as a list of known failures names it: "STATUS in PLACE at tick TICK: MESSAGE". It says more
/// than the cause that a batch groups by, since it must tell the failures of one replay apart.
struct KnownCause {
    std::string status;
    std::string place{};  ///< A function, a section of the state, or an expectation in quotes.
    std::string tick{};
    std::string message{};

    /// Every part but the status may be left out.
    static KnownCause parse(std::string_view text);

    /// The verdict must be a failure.
    static KnownCause of(const Verdict& verdict);

    /// Whether this, as it is listed, describes that failure. A part that is left out fits any.
    bool covers(const KnownCause& found) const;

    /// The form for a list, with the numbers of the message masked.
    std::string text() const;
};

/// The open bugs that may fail without failing a batch, each by its replay and its cause.
class KnownFailures {
public:
    /// What became of one replay.
    struct Findings {
        std::string replay;
        std::vector<KnownCause> failures{};         ///< None if it passed.
        std::vector<std::string_view> unchecked{};  ///< The statuses that this run could not have found.
    };

    static Result<KnownFailures> read(const std::string& path);

    /// The list that is about to be saved there, or a new one. A file of another kind is an error.
    static Result<KnownFailures> read_to_update(const std::string& path);

    /// Whether a replay is listed with any cause.
    bool lists(const std::string& replay) const { return !lines_of(replay).empty(); }

    /// The indices of the failures that are not known. A line of the list excuses one failure at most.
    std::vector<std::size_t> new_failures(const Findings& findings) const {
        return match(findings).new_failures;
    }

    /// Whether the replay is listed, and has passed every check that the list says it fails.
    bool is_fixed(const Findings& findings) const;

    /// The listed replays that are not there.
    std::vector<std::string> absent_replays() const;

    /// The file's text with the failures among `all` added, and without the lines that they disprove.
    std::string text_after(std::span<const Findings> all) const;

private:
    struct Line {
        std::string text;
        KnownCause cause{};  ///< Empty in a comment or a blank line.
    };

    struct Match {
        std::vector<std::size_t> new_failures;
        std::vector<std::size_t> disproved_lines;
    };

    Match match(const Findings& findings) const;
    std::vector<std::size_t> lines_of(const std::string& replay) const;

    std::string path_;
    std::vector<Line> lines_;
    std::map<std::string, std::vector<std::size_t>> lines_by_replay_;  ///< By its real path.
};

}  // namespace redoubt
