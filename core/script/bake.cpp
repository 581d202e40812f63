#include "core/script/bake.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/script/sandbox.hpp"

namespace redoubt {
namespace {

constexpr int kVariants = 3;
constexpr double kMaxParticles = 500;
constexpr double kMaxSizeTiles = 1;
constexpr double kMaxDistanceTiles = 30;

/// What UpdateParticles returns. InitParticles returns the same without the first.
constexpr std::array<std::string_view, 10> kResults{"life", "x", "y", "z", "r", "g", "b", "vx", "vy", "vz"};

struct LiveParticle {
    std::array<double, kResults.size()> values{1};
    int born = 0;
};

/// For 0 to 1, to which anything else is clamped.
std::uint8_t to_byte(double x) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(x, 0.0, 1.0) * 255));
}

std::int16_t to_units(double tiles) {
    constexpr std::int64_t kUnitsPerTile = kTile / Particle::kUnit;
    return static_cast<std::int16_t>(std::lround(tiles * kUnitsPerTile));
}

/// One run of a script, which adds to `warnings`.
class ScriptRun {
public:
    ScriptRun(const Source& script, std::uint64_t seed, ParticleTimeline timeline,
              std::vector<Diagnostic>& warnings)
        : sandbox_(script, seed), timeline_(timeline), warnings_(warnings) {}

    Length particle_size() const { return Particle::kUnit * to_units(size_); }

    Result<Burst> bake() {
        REDOUBT_TRY(read_definition());
        Burst burst;
        for (int frame = 0;; ++frame) {
            REDOUBT_TRY(age(frame));
            REDOUBT_TRY(emit(frame));
            if (live_.empty()) return burst;
            if (frame == timeline_.max_frames) break;
            burst.push_back(snapshot());
        }
        warn("particle_life", fmt::format("the effect is cut off after {} seconds, the longest that one can "
                                          "last; lower particle_life or raise batch_particles",
                                          seconds(timeline_.max_frames)));
        return burst;
    }

private:
    Result<> read_definition() {
        REDOUBT_TRY(sandbox_.run());
        REDOUBT_TRY_ASSIGN(const double count, setting("max_particles", kMaxParticles, ""));
        REDOUBT_TRY_ASSIGN(const double batch, setting("batch_particles", HUGE_VAL, ""));
        count_ = static_cast<int>(std::ceil(count));
        batch_ = static_cast<int>(std::ceil(std::min(batch, count)));
        REDOUBT_TRY_ASSIGN(size_, setting("particle_size", kMaxSizeTiles, " tile"));
        REDOUBT_TRY_ASSIGN(life_, setting("particle_life", HUGE_VAL, ""));
        REDOUBT_TRY_ASSIGN(init_, sandbox_.function("InitParticles", std::span(kResults).subspan(1)));
        REDOUBT_TRY_ASSIGN(update_, sandbox_.function("UpdateParticles", kResults));
        return {};
    }

    double seconds(int frames) const { return static_cast<double>(frames) / timeline_.frames_per_second; }

    /// Every variant tends to meet the same limits, and each is told once.
    void warn(std::string_view name, std::string message) {
        if (std::ranges::find(warnings_, message, &Diagnostic::message) != warnings_.end()) return;
        warnings_.push_back(sandbox_.problem_with(name, std::move(message)));
        warnings_.back().severity = Severity::warning;
    }

    Result<double> setting(const char* name, double most, std::string_view unit) {
        REDOUBT_TRY_ASSIGN(const double value, sandbox_.number(name));
        if (value <= 0)
            return sandbox_.problem_with(name, fmt::format("{} must be above 0, not {}", name, value));
        if (value > most) warn(name, fmt::format("{} is lowered to its limit of {}{}", name, most, unit));
        return std::min(value, most);
    }

    Result<> age(int frame) {
        for (LiveParticle& particle : live_) {
            const auto [life, x, y, z, r, g, b, vx, vy, vz] = particle.values;
            const std::array arguments{life, x, y, z, vx, vy, vz, r, g, b, seconds(1)};
            REDOUBT_TRY(sandbox_.call(update_, arguments, particle.values));
            particle.values[0] = std::min(particle.values[0], 1 - seconds(frame - particle.born) / life_);
        }
        std::erase_if(live_, [](const LiveParticle& particle) { return particle.values[0] <= 0; });
        return {};
    }

    Result<> emit(int frame) {
        const int count = std::min(batch_, count_ - frame * batch_);
        for (int i = 0; i < count; ++i) {
            LiveParticle& particle = live_.emplace_back(LiveParticle{.born = frame});
            REDOUBT_TRY(
                sandbox_.call(init_, std::array{seconds(frame)}, std::span(particle.values).subspan(1)));
        }
        return {};
    }

    std::vector<Particle> snapshot() {
        std::vector<Particle> frame;
        frame.reserve(live_.size());
        for (const LiveParticle& particle : live_) {
            const auto [life, x, y, z, r, g, b, vx, vy, vz] = particle.values;
            if (std::max({std::abs(x), std::abs(y), std::abs(z)}) > kMaxDistanceTiles) continue;
            frame.push_back(
                {to_units(x), to_units(y), to_units(z), to_byte(r), to_byte(g), to_byte(b), to_byte(life)});
        }
        if (frame.size() < live_.size()) {
            warn("function UpdateParticles",
                 fmt::format(
                     "particles more than {} tiles away are not drawn; lengths are in tiles, not pixels",
                     kMaxDistanceTiles));
        }
        return frame;
    }

    Sandbox sandbox_;
    ParticleTimeline timeline_;
    std::vector<Diagnostic>& warnings_;
    std::vector<LiveParticle> live_;

    // What the script's top level defines.
    int count_ = 0;
    int batch_ = 0;
    double size_ = 0;
    double life_ = 0;
    Sandbox::Function init_{};
    Sandbox::Function update_{};
};

}  // namespace

Result<Baked> bake_particles(const Source& script, ParticleTimeline timeline) {
    std::vector<Diagnostic> warnings;
    std::vector<Burst> variants;
    Length size{};
    for (int variant = 0; variant < kVariants; ++variant) {
        ScriptRun run(script, variant, timeline, warnings);
        REDOUBT_TRY_ASSIGN(variants.emplace_back(), run.bake());
        size = run.particle_size();
    }
    return Baked{tabulate(std::move(variants), size), std::move(warnings)};
}

}  // namespace redoubt
