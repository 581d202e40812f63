#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/result.hpp"

namespace redoubt::report {

/// The items of a result's `results` or `skipped` that belong to one of its `cases`, the fastest first.
std::vector<Node> rows_of_case(Node rows, Node contest);

/// "alloc/churn/10000", which is also what `--filter` sees.
std::string name_of_case(Node contest);

/// Whether a case is made from the play that `--play` names.
inline bool uses_own_play(Node contest) {
    return contest["workload"].raw() == "play" || contest["workload"].raw().ends_with("_play");
}

inline bool is_ours(Node row) { return !row["peer"] && !row["yardstick"]; }

/// Writes how a case came out, given its rows in that order: the members `winner`, `lead`, `verdict` and
/// `goal`. `lead` is how many times as fast our best is as the best of the others.
void write_standing(json::Writer& out, Node contest, std::span<const Node> rows);

}  // namespace redoubt::report
