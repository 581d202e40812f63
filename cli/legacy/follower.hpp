#pragma once

#include <memory>
#include <optional>

#include "sim/legacy/run_spec.hpp"

namespace redoubt::cli {

/// Where the entity with that id is, or the hero for Id::none.
std::optional<Point> position_of(const State& state, Id id);

/// Says where a camera that follows one entity looks. Before the entity exists that is where it will appear,
/// and afterwards where it was last, so the answer depends on the tick alone.
class Follower {
public:
    /// Id::none is the hero. The spec must outlive it.
    Follower(const RunSpec& spec, Id id) : spec_(&spec), id_(id) {}

    Id id() const { return id_; }

    /// An error if the play never has that entity.
    Result<Point> place_in(const State& state);

private:
    /// The first or the last sight of it, which takes a play of its own.
    Result<Point> scout(bool wants_last) const;

    struct Sights {
        std::optional<Point> first;
        std::optional<Point> last;
    };

    const RunSpec* spec_;
    Id id_;
    std::shared_ptr<Sights> sights_ = std::make_shared<Sights>();  ///< Copies share them, and scout once.
};

}  // namespace redoubt::cli
