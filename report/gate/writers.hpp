#pragma once

#include <cstddef>
#include <string>

#include "report/junit.hpp"
#include "report/result.hpp"

// The verdict on a measurement, for each kind of reader.
namespace redoubt::report {

/// A table for each subject of a result's `gate`, and the verdict. Nothing if no comparison was asked for.
std::string describe_gate(Node result);

/// The verdict, what failed, before and after, and then `text`, which is the result as it is printed. Whole
/// sections are left out to keep within `most_bytes`, and it is empty if not even the verdict fits.
std::string measurement_markdown(Node result, std::string_view text, std::size_t most_bytes);

/// A test for each play, and one for the times and one for the exact figures of each subject of the gate.
/// What was not compared is a test too, which has failed or is skipped.
TestSuite measurement_tests(Node result);

}  // namespace redoubt::report
