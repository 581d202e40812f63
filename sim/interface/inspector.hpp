#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/interface/game.hpp"
#include "sim/interface/view.hpp"

namespace redoubt {

/// The optional part of a Ruleset that lets the console show a game in the game's own terms.
class Inspector {
public:
    virtual ~Inspector() = default;

    /// The few figures of the status line, such as "wave 1 of 4, coins 35".
    virtual std::string summary(const Simulation& simulation) const = 0;

    /// Such as "slime 37 leaked at 14.5, 3.0".
    virtual std::string describe(const GameEvent& event) const = 0;

    /// The words that Tab offers for an argument, counted from 0, of one of `GameDefinition::commands`.
    virtual std::vector<std::string> argument_words(const GameDefinition& game, std::string_view command,
                                                    std::size_t index) const = 0;

    /// The map in plain characters. One that does not fit in `cells` is cut down around `centre`.
    virtual std::string map_text(const Simulation& simulation, std::optional<Point> centre,
                                 std::span<const Point> marks, Size cells) const = 0;
};

}  // namespace redoubt
