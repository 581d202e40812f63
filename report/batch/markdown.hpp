#pragma once

#include <cstddef>
#include <string>

#include "report/forms.hpp"
#include "report/result.hpp"

namespace redoubt::report {

/// A batch as GitHub and GitLab render it, with the summary first. Whole sections are left out to keep within
/// `most_bytes`, and it is empty if not even the summary fits.
std::string batch_markdown(Node batch, std::size_t most_bytes = kMostMarkdownBytes);

}  // namespace redoubt::report
