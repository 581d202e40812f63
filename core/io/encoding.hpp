#pragma once

#include <string>

#include "core/io/result.hpp"

namespace redoubt {

/// A file's bytes as valid UTF-8 with no byte-order mark and no NUL. Bytes that are not UTF-8, UTF-16 or
/// UTF-32 are read as GBK. Anything else is an error that says how to save the file, and has no position.
Result<std::string> to_utf8(std::string bytes);

/// Converts GB18030, which includes GBK and GB2312.
Result<std::string> from_gbk(std::string bytes);

}  // namespace redoubt
