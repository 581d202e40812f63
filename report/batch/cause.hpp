#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "report/result.hpp"

namespace redoubt::report {

/// `text` with N for each number and hash, so that it reads the same wherever and whenever one bug strikes.
std::string mask_numbers(std::string_view text);

/// Where a replay's failure lies, if anywhere: the function that crashed, or the section that went astray.
std::string place_of(Node result);

/// What the failures of one bug have in common: "STATUS in PLACE: MESSAGE", with numbers masked.
std::string cause_of(Node result);

/// Each failure of a replay, as an object with `status` and `failure`: the one that counts, then the others.
std::vector<Node> failures_of(Node result);

/// Whether a call of a stack is in our own sources.
bool is_our_call(Node frame);

/// Orders the results of a batch from the shortest replay to the longest, with no ties.
using Brevity = std::array<std::int64_t, 3>;
Brevity brevity_of(Node result);

}  // namespace redoubt::report
