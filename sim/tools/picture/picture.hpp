#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "sim/interface/graphics.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

// What every tool that draws a play shares.
namespace redoubt {

/// An error if the simulation has none.
Result<const Graphics*> graphics_of(const Ruleset& rules);

/// Reads a list such as "ranges,ids". "all" stands for those that follow from what a saved game holds, which
/// is all but "failure".
Result<OverlaySet> parse_overlays(const Graphics& graphics, std::string_view list);

/// Opens the skin and the resources that the options name, and notes their files as inputs.
Result<std::unique_ptr<Assets>> open_assets(const PictureOptions& options, ToolContext& context);

/// Logs what has been found wrong with them.
void log_warnings(const Assets& assets);

/// The middle of that entity, if it exists now.
std::optional<Point> position_of(const Graphics& graphics, const Simulation& simulation,
                                 const EntityName& name);

/// Says where a camera that follows one entity looks. Before the entity exists that is where it will appear,
/// and afterwards where it was last, so the answer depends on the tick alone.
class FollowCamera {
public:
    FollowCamera(const Graphics& graphics, RunSpec spec, EntityName followed)
        : graphics_(graphics), spec_(std::move(spec)), followed_(std::move(followed)) {}

    const EntityName& followed() const { return followed_; }

    /// An error if the play never has that entity.
    Result<Point> place_in(const Simulation& simulation);

private:
    struct Sighting {
        Tick tick;
        Point at;
        bool is_mentioned = false;
    };

    void find_sightings();

    const Graphics& graphics_;
    RunSpec spec_;
    EntityName followed_;
    std::optional<Sighting> first_;
    std::optional<Sighting> last_;
};

/// What the pictures of one play show.
struct Framing {
    View view{};
    OverlaySet overlays = 0;

    /// Takes the place of the view's centre. Copies share it, so that the play is searched only once.
    std::shared_ptr<FollowCamera> follower{};
};

Result<Framing> frame_play(const RunSpec& spec, const PictureOptions& options, const Ruleset& rules);

/// For a game that does not know its size, one field that suits all those ticks, which are in order. It keeps
/// a video from changing its scale.
std::optional<Box> steady_field(const RunSpec& spec, std::span<const Tick> ticks, const Ruleset& rules);

/// Draws the ticks of plays of one game.
class PlayPainter {
public:
    PlayPainter(Assets& assets, const SharedDefinition& game, Framing framed,
                const Kernels& kernels = default_kernels())
        : framing(std::move(framed)), painter_(assets.painter(game, kernels)) {}

    /// Draws the tick that a play has reached by `advance_with_events`. It is valid until the next call.
    Result<const Image*> draw(const Playthrough& play);

    /// The same with other words for the play's failure.
    Result<const Image*> draw(const Playthrough& play, std::string failure);

    /// The parts of that picture which may differ from the one before.
    std::span<const Rect> changes() const { return painter_->changes(); }

    Framing framing;

    /// A tool may add shapes of its own here, in the category Painter::kMarks and until they are cleared.
    DebugDraw shapes;

private:
    std::unique_ptr<Painter> painter_;
};

}  // namespace redoubt
