#pragma once

#include <cstdint>
#include <string>

namespace redoubt {

/// What can be told of a file without parsing it.
struct FileDigest {
    std::int64_t ticks = 0;  ///< How long it says it is, if it is a replay, or 0.
    std::uint64_t hash = 0;  ///< Of all its bytes.
};

/// Takes a bounded time whatever the file holds. One that is not a readable, regular file tells nothing.
FileDigest digest_file(const std::string& path);

}  // namespace redoubt
