#pragma once

#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include "tests/support/scratch_folder.hpp"

namespace redoubt::test {

/// What one run of the program did.
struct Ran {
    int exit_code;
    std::string out;
    std::string err;

    /// The value at a path such as "failure.tick" or "enemies.0.hp" in the JSON that it printed, as text. A
    /// list or an object gives its size, and a path that leads nowhere gives "missing".
    std::string operator[](std::string_view path) const;
};

/// Runs the real program in a scratch folder, which holds a small game in lane/ and a script that wins it.
class Program : public testing::Test {
protected:
    Program();

    /// Runs a shell command line in that folder, with `redoubt` and `redoubt-toy` on the path.
    Ran sh(const std::string& command) const;
    Ran redoubt(const std::string& arguments) const { return sh("redoubt " + arguments); }

    /// Records that script as win.replay.
    Ran record() const { return redoubt("run lane --script win.script --seed 5 --record win.replay --json"); }

    /// Records a win of the toy simulation, which builds its first guard at tick 10. `flags` may add to it.
    Ran record_toy(const std::string& file = "toy.replay", const std::string& flags = "") const {
        return sh(
            "printf '10 build 3\\n20 build 7\\n150 build 11\\n' > toy.script && "
            "redoubt-toy run toy --script toy.script --seed 5 --json --record " +
            file + ' ' + flags);
    }

    /// Replaces the first `from` in a file, which must have one.
    void edit(std::string_view file, std::string_view from, std::string_view to) const;

    ScratchFolder folder;
};

}  // namespace redoubt::test
