#pragma once

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {

/// Runs the program on the game in tests/attach. Its folder holds c/rats.replay, a win that builds a trap
/// at 7.
class Attached : public Program {
protected:
    Attached() {
        folder.write("rats.script", "10 build 3\n20 build 7\n5s build 5\n200 build 1\n");
        const Ran ran = rats("run --script rats.script --seed 5 --record c/rats.replay");
        EXPECT_EQ(ran.exit_code, 0) << ran.err;
    }

    /// The value of --sim for the process, with these abilities and faults.
    static std::string process(std::string_view switches = "") {
        return shell_word(fmt::format("{} -ES {} {}", REDOUBT_PYTHON,
                                      shell_word(REDOUBT_SOURCE_DIR "/tests/attach/rats.py"), switches));
    }

    Ran rats(const std::string& arguments, std::string_view switches = "") const {
        return redoubt(arguments + " --sim " + process(switches));
    }

    Ran library(const std::string& arguments, std::string_view fault = "") const {
        return sh(fmt::format("RATS_FAULT={} redoubt {} --sim {}", fault, arguments,
                              shell_word(REDOUBT_RATS_LIBRARY)));
    }
};

}  // namespace redoubt::test
