#include <algorithm>

#include <fmt/format.h>

#include "core/debug/profile/recorder.hpp"
#include "core/io/text.hpp"
#include "sim/tools/audit/checks.hpp"
#include "sim/tools/picture/picture.hpp"

namespace redoubt {
namespace {

/// The game's own art and sounds. If it has none, the check is skipped and this is null.
std::unique_ptr<Assets> own_assets(Auditor& auditor) {
    const Graphics* graphics = auditor.rules.parts.graphics;
    if (graphics != nullptr) return *graphics->open_assets({});
    auditor.skip(missing_part(auditor.rules, "graphics").message);
    return nullptr;
}

/// It draws with every overlay on. The odd width leaves each vector loop a remainder.
PlayPainter overlay_painter(const Auditor& auditor, Assets& assets, const Kernels& kernels) {
    return {assets, auditor.baseline.spec.header.game, {{.size = {637, 360}}, ~OverlaySet{0}}, kernels};
}

/// Spreads frames over a play, and fewer of them over a crowded one.
Tick frame_period(const AuditBaseline& baseline, std::int64_t frames) {
    constexpr std::int64_t kCrowd = 5000;
    return baseline.period_for(
        std::min(frames / (1 + baseline.most_entities / kCrowd), baseline.spec.header.game->most_copies()));
}

void compare_pixels(Auditor& auditor, const Image& plain, const Image& tuned, std::string_view target) {
    if (plain == tuned) return;
    const auto at = std::ranges::mismatch(plain.pixels(), tuned.pixels()).in1 - plain.pixels().begin();
    auditor.fail(Status::desync, fmt::format("pixel {}, {} differs between scalar and {}", at % plain.width(),
                                             at / plain.width(), target));
}

}  // namespace

void check_profiling(Auditor& auditor) {
    auditor.describe("played with the profiler's zones and counters on");
    profile::Recorder recorder({}, {});
    const profile::Recorder::Scope scope(recorder);
    auditor.follow(auditor.baseline.spec,
                   [](const Playthrough& play) { profile::mark_frame(play.tick().raw); });
}

void check_drawing(Auditor& auditor) {
    const std::unique_ptr<Assets> assets = own_assets(auditor);
    if (!assets) return;
    const AuditBaseline& baseline = auditor.baseline;
    const Tick period = frame_period(baseline, 1000);
    const std::unique_ptr<SoundSource> sound =
        assets->sound(baseline.spec.header.game, baseline.hashes.start, {});
    auditor.describe(fmt::format("{}drew a frame with all overlays {}", sound ? "mixed the sound, and " : "",
                                 describe_period(period)));
    std::vector<Sample> samples(kSampleRate / auditor.rules.tick_rate().second.raw);
    PlayPainter painter = overlay_painter(auditor, *assets, default_kernels());
    auditor.follow(auditor.baseline.spec, {}, [&](const Playthrough& play) {
        if (sound) {
            sound->hear(play.simulation());
            sound->render(samples);
        }
        if (play.tick() % period == Tick{}) std::ignore = painter.draw(play);
    });
}

void check_vector_targets(Auditor& auditor) {
    const std::unique_ptr<Assets> assets = own_assets(auditor);
    const std::span<const Kernels> targets = supported_kernels();
    if (targets.size() == 1) auditor.skip("this CPU has no SIMD instructions to compare");
    if (auditor.is_over()) return;

    const Tick period = frame_period(auditor.baseline, 200);
    std::vector<PlayPainter> painters;
    painters.reserve(targets.size());
    for (const Kernels& target : targets) painters.push_back(overlay_painter(auditor, *assets, target));
    const std::string names = join(targets, ", ", &Kernels::name);
    auditor.describe(
        fmt::format("compared the pixels of each instruction set ({}) {}", names, describe_period(period)));
    auditor.follow(auditor.baseline.spec, {}, [&](const Playthrough& play) {
        if (play.tick() % period != Tick{}) return;
        // Drawing can only fail to find an entity to follow.
        const Image& plain = **painters.back().draw(play);
        for (std::size_t i = 0; i + 1 < targets.size(); ++i)
            compare_pixels(auditor, plain, **painters[i].draw(play), targets[i].name);
    });
}

}  // namespace redoubt
