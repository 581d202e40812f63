#pragma once

#include <cstdint>
#include <vector>

#include "sim/analysis/repro.hpp"

namespace redoubt {

/// Makes random plays of one game: sensible commands, some that the rules must refuse, and some at the ends
/// of what can be written.
/// It never looks at a world, so a play that crashes can be made again without playing it.
class Fuzzer {
public:
    struct Options {
        Tick longest = kSecond * 180;
        bool cheats = true;
    };

    /// Every play has that header, but for its seed.
    Fuzzer(Header header, Options options);

    Repro make(std::uint64_t seed) const;

private:
    class Dice;

    Header header_;
    Options options_;
    std::vector<TileIndex> road_;
    std::vector<TileIndex> sites_;  ///< Where a tower can stand near the road.
};

}  // namespace redoubt
