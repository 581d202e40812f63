#pragma once

#include <memory>
#include <optional>

#include "sim/interface/graphics.hpp"
#include "sim/replay/run_spec.hpp"

namespace redoubt {

/// The middle of the entity with that id, if it exists now.
std::optional<Point> position_of(const Graphics& graphics, const Simulation& simulation, std::int64_t id);

/// Says where a camera that follows one entity looks. Before the entity exists that is where it will appear,
/// and afterwards where it was last, so the answer depends on the tick alone.
class Follower {
public:
    Follower(const Graphics& graphics, RunSpec spec, std::int64_t id)
        : graphics_(&graphics), id_(id), shared_(std::make_shared<Shared>(Shared{std::move(spec)})) {}

    /// An error if the play never has that entity.
    Result<Point> place_in(const Simulation& simulation) const;

private:
    struct Sighting {
        Tick tick;
        Point at;
        bool is_mentioned = false;
    };

    /// Copies share this, so that the play is searched only once.
    struct Shared {
        RunSpec spec;
        std::optional<Sighting> first{};
        std::optional<Sighting> last{};
    };

    void find_sightings() const;

    const Graphics* graphics_;
    std::int64_t id_;
    std::shared_ptr<Shared> shared_;
};

}  // namespace redoubt
