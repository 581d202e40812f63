#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/analysis/timeline.hpp"
#include "sim/village/overlay/overlays.hpp"
#include "sim/village/skin/files.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::cli {

/// A note that the user has put on the map.
struct Mark {
    Point at;
    std::string label;
    Colour colour;
    Tick from;
    std::optional<Tick> lasting;  ///< Without it, it shows at every tick.

    bool shows_at(Tick tick) const { return !lasting || (tick >= from && tick < from + *lasting); }
};

/// How the console's pictures are taken.
struct Lens {
    View view{};
    std::optional<Id> followed{};  ///< Id::none is the hero. It takes the place of the view's centre.
    OverlaySet overlays = 0;
    std::vector<Mark> marks{};

    /// The view with its centre on what is followed, if that exists.
    View view_of(const State& state) const;
};

/// Draws a timeline. It loads its skin for the first picture, which many sessions never take.
class Studio {
public:
    explicit Studio(SkinFiles skin) : skin_(std::move(skin)) {}

    /// The picture lasts until the next call.
    const Image& draw(const Timeline& timeline, const Lens& lens);

private:
    SkinFiles skin_;
    std::optional<Renderer> renderer_;
};

}  // namespace redoubt::cli
