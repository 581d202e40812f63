#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"

namespace redoubt::cli {

/// The open bugs that may fail without failing a batch, each by its replay and its cause.
class KnownFailures {
public:
    /// What became of one replay.
    struct Outcome {
        std::string replay;
        std::vector<std::string> causes{};  ///< None if it passed.
    };

    /// None.
    KnownFailures() = default;

    static Result<KnownFailures> read(const std::string& path);

    /// The list that is about to be saved there, or a new one. A file of another kind is an error.
    static Result<KnownFailures> read_to_update(const std::string& path);

    /// Whether a replay is listed with any cause, and whether it is listed with this one.
    bool lists(const std::string& replay) const;
    bool excuses(const std::string& replay, std::string_view cause) const;

    /// The listed replays that are not there.
    std::vector<std::string> absent_replays() const;

    /// The file's text with the failures among `outcomes` added, and without the lines that they disprove.
    std::string text_after(std::span<const Outcome> outcomes) const;

private:
    struct Line {
        std::string text;
        std::string cause{};  ///< Empty in a comment or a blank line.
    };

    std::span<const std::size_t> lines_of(const std::string& replay) const;

    std::string path_;
    std::vector<Line> lines_;
    std::map<std::string, std::vector<std::size_t>> lines_by_replay_;  ///< By its real path.
};

}  // namespace redoubt::cli
