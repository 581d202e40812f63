#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/tools/verify/result.hpp"

// What tells the failures of one bug from those of another.
namespace redoubt {

/// `text` with N for each number and hash, so that it reads the same wherever and whenever one bug strikes.
std::string mask_numbers(std::string_view text);

/// Where a failure lies, if anywhere: the function that crashed, or the section that went astray.
std::string place_of(const Verdict& verdict);

/// What the failures of one bug have in common: "STATUS in PLACE: MESSAGE", with numbers masked.
std::string cause_of(const Verdict& verdict);

/// Each failure of a replay: the one that counts, then the others.
std::vector<Verdict> failures_of(const ReplayResult& replay);

/// Whether a call of a stack is in our own sources.
bool is_our_call(const StackCall& call);

/// The command that plays a failed replay again. What ended its worker from outside needs a batch, with the
/// same limits, which `limit_words` spell.
std::vector<std::string> rerun_words(const std::string& path, const Verdict& verdict,
                                     std::span<const std::string> limit_words);

}  // namespace redoubt
