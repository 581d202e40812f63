#include <cstring>

#include "benchmarks/harness/keep.hpp"
#include "benchmarks/render/swarm.hpp"
#include "benchmarks/sim/workloads.hpp"
#include "benchmarks/suites.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::bench {
namespace {

constexpr int kClips = 10;
constexpr int kFramesPerClip = 30;
constexpr Tick kClipGap = kLevelLength / kClips;
constexpr Tick kFrameGap = kSecond / 30;

Renderer renderer_for(const Game& game) {
    Skin skin = own_skin(game);
    skin.particles = own_particles();
    return {game, std::move(skin)};
}

/// Draws clips from all through a play, as a video would, cuts included.
class Filming final : public Trial {
public:
    Filming() {
        Playthrough play(spec_);
        for (int clip = 0; clip < kClips; ++clip) {
            const Tick start = kClipGap * clip + kClipGap / 2;
            for (int frame = 0; frame < kFramesPerClip; ++frame) {
                play.advance_with_events(start + kFrameGap * frame);
                const World& world = world_of(play.simulation());
                const std::span<const Event> events = world.history.recent();
                moments_.push_back({state_of(world), {events.begin(), events.end()}});
            }
        }
    }

    /// What the renderer keeps between frames must not show in the last.
    std::optional<std::uint64_t> answer() override {
        run();
        const auto& [state, events] = moments_.back();
        const bool is_right =
            renderer_.draw(state, events) == renderer_for(game_of(*spec_.header.game)).draw(state, events);
        return is_right ? std::nullopt : std::optional(kWrong);
    }

    std::int64_t run() override {
        painted_pixels_ = 0;
        for (const auto& [state, events] : moments_) {
            renderer_.draw(state, events);
            painted_pixels_ += renderer_.painted_pixels();
        }
        return std::ssize(moments_);
    }

    Metrics metrics() override {
        return {{"painted_percent", 100 * painted_pixels_ / (std::ssize(moments_) * View{}.size.area())}};
    }

private:
    struct Moment {
        State state;
        std::vector<Event> events;
    };

    RunSpec spec_ = level();
    Renderer renderer_ = renderer_for(game_of(*spec_.header.game));
    std::vector<Moment> moments_;
    std::int64_t painted_pixels_ = 0;
};

class Copying final : public Trial {
public:
    std::int64_t run() override {
        std::memcpy(to_.pixels().data(), from_.pixels().data(), from_.pixels().size_bytes());
        keep(to_.pixels().data());
        return 1;
    }

private:
    Image from_{View{}.size, Swarm::kGround};
    Image to_{View{}.size};
};

std::vector<Contender> frame_contenders() {
    return {{"renderer", Role::ours, [] { return std::make_unique<Filming>(); }},
            {"memcpy", Role::yardstick, [] { return std::make_unique<Copying>(); }}};
}

}  // namespace

std::vector<Case> render_suite(const Request& /*request*/) {
    std::vector<Case> cases;
    for (const std::int64_t count : {100, 1000, 10'000}) {
        cases.push_back({"sprites", count, "frame",
                         "Draws enemy sprites over a plain background at 1280 x 720.",
                         [count] { return blitters(make_swarm(count)); }});
    }
    cases.back().goal = Goal{2.5, {"pixman"}};
    cases.push_back({"frame", std::int64_t{kClips} * kFramesPerClip, "frame",
                     "Draws a real level at 1280 x 720. For scale, memcpy copies one frame.",
                     frame_contenders, Goal{1.0 / 3, {"memcpy"}}});
    return cases;
}

}  // namespace redoubt::bench
