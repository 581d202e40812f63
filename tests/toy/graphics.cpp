#include "sim/interface/graphics.hpp"

#include <array>

#include "core/io/text.hpp"
#include "tests/toy/faults.hpp"

namespace redoubt::toy {
namespace {

Box box_of(const Creep& creep) { return Box::around({kTile * creep.steps / 8, kTile * 3 / 2}, kTile / 3); }
Box box_of(const Guard& guard) { return Box::around({kTile * guard.x + kHalfTile, kHalfTile}, kTile / 3); }

Camera camera_of(const View& view) {
    const Scale scale = view.zoom ? kPixelPerTile * 48 * view.zoom->raw / kOneWhole.raw
                                  : fitting_scale({kLaneTiles, 3}, view.size);
    return {Rect::at({}, view.size), view.centre.value_or(Point{kHalfTile * kLaneTiles, kHalfTile * 3}),
            scale};
}

class ToyPainter final : public Painter {
public:
    explicit ToyPainter(const Kernels& kernels) : kernels_(kernels) {}

    const Image& draw(const PaintedMoment& moment, const View& view, OverlaySet overlays,
                      DebugDraw& shapes) override {
        const ToySimulation& simulation = as_toy(moment.simulation);
        const Camera camera = camera_of(view);
        DrawList list;
        list.clip_to(camera.viewport());
        for (const Creep& creep : simulation.world.creeps)
            list.fill(camera.to_picture(box_of(creep)), rgb(0xd04030));
        for (const Guard& guard : simulation.world.guards)
            list.fill(camera.to_picture(box_of(guard)), rgb(0x3060d0));

        shapes.clear(0);
        shapes.turn(0, overlays != 0 && !moment.failure.empty());
        shapes.pen(0).text(Spot{2, 2}, moment.failure);
        shapes.draw(list, camera);

        picture_ = Image(view.size, rgb(0x304828));
        whole_ = picture_.bounds();
        rasterise(list.draws(), picture_, whole_, kernels_);
        if (fault_of(simulation) == "remainder" && kernels_.name != "scalar")
            picture_.pixels().back() = rgb(0xffffff);
        return picture_;
    }

    std::span<const Rect> changes() const override { return {&whole_, 1}; }

private:
    const Kernels& kernels_;
    Image picture_;
    Rect whole_;
};

class ToyAssets final : public Assets {
public:
    std::unique_ptr<Painter> painter(const SharedDefinition& /*game*/, const Kernels& kernels) override {
        return std::make_unique<ToyPainter>(kernels);
    }
};

class ToyGraphics final : public Graphics {
public:
    Result<std::unique_ptr<Assets>> open_assets(const AssetSources& /*sources*/) const override {
        return std::unique_ptr<Assets>(std::make_unique<ToyAssets>());
    }

    Size default_size(const GameDefinition& /*game*/) const override { return {480, 72}; }
    Camera camera(const GameDefinition& /*game*/, const View& view) const override { return camera_of(view); }

    std::optional<Box> locate(const Simulation& simulation, const EntityName& name) const override {
        const std::int64_t id = parse_integer(name.id).value_or(0);
        const ToyWorld& world = as_toy(simulation).world;
        if (const auto creep = std::ranges::find(world.creeps, id, &Creep::id); creep != world.creeps.end())
            return box_of(*creep);
        if (const auto guard = std::ranges::find(world.guards, id, &Guard::id); guard != world.guards.end())
            return box_of(*guard);
        return std::nullopt;
    }

    std::span<const std::string_view> overlays() const override {
        static constexpr std::array<std::string_view, 1> kNames{"failure"};
        return kNames;
    }
};

}  // namespace

const Graphics& toy_graphics() {
    static const ToyGraphics graphics;
    return graphics;
}

}  // namespace redoubt::toy
