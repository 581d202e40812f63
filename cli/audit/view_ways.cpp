#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "cli/audit/ways.hpp"
#include "core/debug/profile/recorder.hpp"
#include "sim/legacy/overlays.hpp"
#include "sim/village/overlay/overlays.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/skin/sounds.hpp"
#include "sim/village/view/renderer.hpp"
#include "sim/village/view/sound/soundtrack.hpp"

namespace redoubt::cli {
namespace {

/// The odd width leaves each vector loop a remainder.
constexpr View kView{.size = {637, 360}};

/// Plays the course with its events kept and compares every tick. `look` sees each before that.
void watch(Auditor& auditor, const std::function<void(const Play&)>& look) {
    const Course& course = auditor.course;
    const RunSpec spec{.header = course.header, .commands = course.commands, .stop = course.trail.last()};
    Playback playback(spec);
    playback.play().keep_events();
    for (Tick tick = course.trail.start; auditor.begin(tick); tick += kOneTick) {
        playback.advance_to(tick);
        look(playback.play());
        auditor.compare(playback.play().world());
    }
}

/// Draws a play with every overlay on.
class Painter {
public:
    Painter(const Game& game, const Kernels& kernels) : renderer_(game, own_art(game), kernels) {
        show_overlays(debug_, ~OverlaySet{0});
    }

    const Image& draw(const Play& play) {
        const State state = state_of(play.world());
        draw_play_overlays(debug_, {play, state}, camera_for(play.header().game->map, kView));
        return renderer_.draw(state, play.world().history.recent(), kView, &debug_);
    }

private:
    static Skin own_art(const Game& game) {
        SkinFiles none;
        return load_skin(game, none);
    }

    Renderer renderer_;
    DebugDraw debug_;
};

/// Spreads frames over a play, and fewer of them over a crowded one.
Tick frame_period(const Course& course, std::int64_t frames) {
    constexpr std::int64_t kCrowd = 5000;
    return course.period_for(frames / (1 + course.most_entities / kCrowd));
}

void compare_pixels(Auditor& auditor, const Image& plain, const Image& tuned, std::string_view target) {
    if (plain == tuned) return;
    const auto at = std::ranges::mismatch(plain.pixels(), tuned.pixels()).in1 - plain.pixels().begin();
    auditor.fail(Status::desync, fmt::format("pixel {}, {} differs between scalar and {}", at % plain.width(),
                                             at / plain.width(), target));
}

}  // namespace

void play_profiling(Auditor& auditor) {
    auditor.detail = "with every zone and counter on";
    profile::Recorder recorder({}, {});
    const profile::Recorder::Scope scope(recorder);
    follow(auditor, auditor.course, [](const World& world) { profile::mark_frame(world.tick().raw); });
}

void play_drawing(Auditor& auditor) {
    const Course& course = auditor.course;
    const Tick period = frame_period(course, 1000);
    auditor.detail = fmt::format("with sound, and a frame with all overlays {}", describe_period(period));
    SkinFiles none;
    Soundtrack soundtrack(*course.header.game, load_sounds(none), course.trail.start);
    std::vector<Sample> samples(kSampleRate / kSecond.raw);
    Painter painter(*course.header.game, default_kernels());
    watch(auditor, [&](const Play& play) {
        soundtrack.hear(play.world().globals, play.world().history.recent());
        soundtrack.render(samples);
        if (play.tick() % period == Tick{}) painter.draw(play);
    });
}

void play_on_each_vector_target(Auditor& auditor) {
    const std::span<const Kernels> targets = supported_kernels();
    if (targets.size() == 1) {
        auditor.skip("this CPU runs only the scalar target");
        return;
    }
    const Tick period = frame_period(auditor.course, 200);
    std::vector<Painter> painters;
    for (const Kernels& target : targets) {
        auditor.detail += fmt::format("{}{}", painters.empty() ? "the pixels of " : ", ", target.name);
        painters.emplace_back(*auditor.course.header.game, target);
    }
    auditor.detail += ' ' + describe_period(period);
    watch(auditor, [&](const Play& play) {
        if (play.tick() % period != Tick{}) return;
        const Image& plain = painters.back().draw(play);
        for (std::size_t i = 0; i + 1 < targets.size(); ++i)
            compare_pixels(auditor, plain, painters[i].draw(play), targets[i].name);
    });
}

}  // namespace redoubt::cli
