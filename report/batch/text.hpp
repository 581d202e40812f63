#pragma once

#include <string>

#include "report/forms.hpp"
#include "report/result.hpp"

namespace redoubt::report {

/// A batch for the terminal: its failures by cause, what else changed, and last the summary.
std::string describe_batch(Node batch, Colours colours);

}  // namespace redoubt::report
