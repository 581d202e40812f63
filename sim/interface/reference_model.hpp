#pragma once

#include <cstdint>
#include <memory>

#include "sim/interface/game.hpp"

namespace redoubt {

/// The optional part of a Ruleset that has its rules a second time, written to be plainly right and not to be
/// fast. `RunSpec::model` runs a play on it.
///
/// Its simulations step, take commands, hash and write snapshots just as the real ones should. They cannot be
/// saved, drawn, probed or shown to a bot, so a play on one has fixed commands and no expectations.
class ReferenceModel {
public:
    virtual ~ReferenceModel() = default;

    /// A new game, at tick 0.
    virtual std::unique_ptr<Simulation> start(const GameDefinition& game, std::uint64_t seed) const = 0;

    /// A game that goes on from where a real simulation of it stands.
    virtual std::unique_ptr<Simulation> resume(const GameDefinition& game, const Simulation& real) const = 0;
};

}  // namespace redoubt
