#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/batch/forms.hpp"

// What there is to say about a batch, in the words that its forms share.
namespace redoubt::report {

/// The groups of new failures, the largest first. What an interrupt left unfinished is in none.
std::vector<FailureGroup> new_failure_groups(const BatchResult& batch);

/// "desync in game".
std::string describe_kind(const BatchRow& row);

/// Some replays under a title, each with a remark.
struct ReplayList {
    struct Item {
        std::string file;
        std::string remark;
    };

    std::string title;  ///< With none of the user's text.
    std::vector<Item> items{};
    std::int64_t left_out = 0;
};

/// The known failures, those that now pass, what --update rewrote and what a changed game did, where there
/// is any. Each has `most` items at the most, but all that now pass are named.
std::vector<ReplayList> replay_lists(const BatchResult& batch, std::size_t most);

/// "FAILED", "passed" or "INTERRUPTED".
std::string_view verdict_word(const BatchResult& batch);

/// "9 of 30 replays passed, 21 failed (shard 1 of 4)".
std::string describe_counts(const BatchResult& batch);

/// A line or two on how much was checked, and how long it took.
std::vector<std::string> describe_effort(const BatchResult& batch);

/// For the terminal: the failures by cause, what else changed, and last the summary.
std::string batch_text(const BatchResult& batch, const ResultHeader& header, Colours colours);

/// As GitHub and GitLab render it, with the summary first. Whole sections are left out to keep within
/// `most_bytes`, and it is empty if not even the summary fits.
std::string batch_markdown(const BatchResult& batch, const ResultHeader& header, std::size_t most_bytes);

/// A test for each replay.
TestSuite batch_tests(const BatchResult& batch, const ResultHeader& header, const SavePicture& save);

}  // namespace redoubt::report
