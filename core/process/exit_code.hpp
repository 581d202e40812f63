#pragma once

#include <cstdint>

namespace redoubt {

enum class ExitCode : std::uint8_t {
    ok = 0,
    check_failed = 1,
    cannot_run = 2,
    crashed = 3,
    cannot_judge = 125,  ///< Only with --bisect, where it skips a commit.
    interrupted = 130,
};

}  // namespace redoubt
