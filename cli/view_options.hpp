#pragma once

#include <optional>

#include "cli/subcommand.hpp"
#include "sim/rules/game.hpp"
#include "sim/rules/state.hpp"
#include "sim/view/view.hpp"

namespace redoubt::cli {

/// What the command line asks a picture to show.
struct Framing {
    View view;
    std::optional<Id> follow{};  ///< Id::none is the hero.

    /// The view of one state. If the followed entity is not in it, that is an error.
    Result<View> view_of(const State& state) const;
};

OptionGroup view_options();
Result<Framing> parse_framing(const Arguments& arguments, const Game& game);

}  // namespace redoubt::cli
