#pragma once

#include <string>

#include "core/io/result.hpp"

namespace redoubt {

/// A file's bytes as valid UTF-8 with no byte-order mark and no NUL, in linear time. It tells UTF-8, UTF-16,
/// UTF-32 and the Windows code pages apart by their content. What is damaged or cut short becomes U+FFFD.
/// A binary file is an error, which has no position.
Result<std::string> to_utf8(std::string bytes);

}  // namespace redoubt
