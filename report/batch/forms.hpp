#pragma once

#include "report/forms.hpp"
#include "sim/tools/batch/result.hpp"

namespace redoubt::report {

/// The batch must have been summarized, as those that are run or merged are.
Forms forms_of(const BatchResult& batch);

/// A test for each replay.
TestSuite batch_tests(const BatchResult& batch, const ResultHeader& header);

/// Whether `batch_tests` could have given a picture this name.
bool is_picture_name(std::string_view name);

/// The workflow commands that annotate a GitHub run: an error for each group of new failures, up to the ten
/// that it shows, and a notice if known failures now pass.
std::string github_annotations(const BatchResult& batch, const ResultHeader& header);

/// The groups of new failures, or of known ones. What an interrupt left unfinished is in none.
std::vector<FailureGroup> finished_groups(const BatchResult& batch, bool known = false);

/// "desync in game".
std::string describe_kind(const BatchRow& row);

}  // namespace redoubt::report
