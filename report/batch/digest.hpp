#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/result.hpp"

// What there is to say about a batch, in the words that the text, the Markdown and the annotations share.
namespace redoubt::report {

/// The failures of one cause, each the result of a replay.
struct FailureGroup {
    Node example;
    std::vector<Node> others{};

    std::int64_t count() const { return std::ssize(others) + 1; }
};

/// Whether an interrupt came before the replay had a result. One that is skipped for an error is a failure.
bool is_unfinished(Node result);

enum class Novelty : std::uint8_t { fresh, known };

/// The groups of new or of known failures, the largest first. What is unfinished is in none.
std::vector<FailureGroup> failure_groups(Node batch, Novelty novelty);

/// "desync in game".
std::string describe_kind(Node result);

/// "tick 120 (0:02): the message", or the message alone.
std::string describe_failure(Node result);

/// Some replays under a title, each with a remark.
struct Listing {
    struct Item {
        std::string file;
        std::string remark;
    };

    std::string title;  ///< With none of the user's text.
    std::vector<Item> items{};
    std::size_t left_out = 0;
};

/// The known failures, those that now pass, what --update rewrote and what a changed game did, where there
/// is any. Each has `most` items at the most, but all that now pass are named.
std::vector<Listing> listings_of(Node batch, std::size_t most);

/// "FAILED", "passed" or "INTERRUPTED".
std::string verdict_of(Node batch);

/// "9 of 30 replays passed, 21 failed (shard 1 of 4)".
std::string describe_counts(Node batch);

/// A line or two on how much was checked, and how long it took.
std::vector<std::string> describe_effort(Node batch);

}  // namespace redoubt::report
