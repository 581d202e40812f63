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

struct Live {
    std::array<double, kResults.size()> values{1};
    int born = 0;
};

/// What a script's top level defines.
struct Definition {
    int max_particles;
    int batch_particles;
    double size;
    double life;
    Sandbox::Function init;
    Sandbox::Function update;
};

/// For 0 to 1, to which anything else is clamped.
std::uint8_t to_byte(double x) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(x, 0.0, 1.0) * 255));
}

std::int16_t to_units(double tiles) {
    constexpr std::int64_t kUnitsPerTile = kTile / Particle::kUnit;
    return static_cast<std::int16_t>(std::lround(tiles * kUnitsPerTile));
}

/// One run of a script.
class Oven {
public:
    Oven(const Source& script, std::uint64_t seed, ParticleTimeline timeline,
         std::vector<Diagnostic>& warnings)
        : sandbox_(script, seed), timeline_(timeline), warnings_(warnings) {}

    Result<Definition> define() {
        REDOUBT_TRY(sandbox_.run());
        REDOUBT_TRY_ASSIGN(const double count, setting("max_particles", kMaxParticles, ""));
        REDOUBT_TRY_ASSIGN(const double batch, setting("batch_particles", HUGE_VAL, ""));
        REDOUBT_TRY_ASSIGN(const double size, setting("particle_size", kMaxSizeTiles, " tile"));
        REDOUBT_TRY_ASSIGN(const double life, setting("particle_life", HUGE_VAL, ""));
        REDOUBT_TRY_ASSIGN(const auto init,
                           sandbox_.function("InitParticles", std::span(kResults).subspan(1)));
        REDOUBT_TRY_ASSIGN(const auto update, sandbox_.function("UpdateParticles", kResults));
        const auto whole = [](double x) { return static_cast<int>(std::ceil(x)); };
        return Definition{whole(count), whole(std::min(batch, count)), size, life, init, update};
    }

    Result<Burst> bake(const Definition& script) {
        Burst burst;
        for (int frame = 0;; ++frame) {
            REDOUBT_TRY(age(script, frame));
            REDOUBT_TRY(emit(script, frame));
            if (live_.empty()) break;
            if (frame == timeline_.max_frames) {
                warn("particle_life",
                     fmt::format(
                         "the effect is cut off after {} seconds, the longest that one can last; lower "
                         "particle_life or raise batch_particles",
                         seconds(frame)));
                break;
            }
            burst.push_back(snapshot());
        }
        return burst;
    }

private:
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

    Result<> age(const Definition& script, int frame) {
        for (Live& particle : live_) {
            const auto [life, x, y, z, r, g, b, vx, vy, vz] = particle.values;
            const std::array arguments{life, x, y, z, vx, vy, vz, r, g, b, seconds(1)};
            REDOUBT_TRY(sandbox_.call(script.update, arguments, particle.values));
            particle.values[0] =
                std::min(particle.values[0], 1 - seconds(frame - particle.born) / script.life);
        }
        std::erase_if(live_, [](const Live& particle) { return particle.values[0] <= 0; });
        return {};
    }

    Result<> emit(const Definition& script, int frame) {
        const int count =
            std::min(script.batch_particles, script.max_particles - frame * script.batch_particles);
        for (int i = 0; i < count; ++i) {
            Live& particle = live_.emplace_back(Live{.born = frame});
            REDOUBT_TRY(sandbox_.call(script.init, std::array{seconds(frame)},
                                      std::span(particle.values).subspan(1)));
        }
        return {};
    }

    std::vector<Particle> snapshot() {
        std::vector<Particle> frame;
        frame.reserve(live_.size());
        for (const Live& particle : live_) {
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
    std::vector<Live> live_;
};

}  // namespace

Result<Baked> bake_particles(const Source& script, ParticleTimeline timeline) {
    std::vector<Diagnostic> warnings;
    std::vector<Burst> variants;
    Length size{};
    for (int variant = 0; variant < kVariants; ++variant) {
        Oven oven(script, variant, timeline, warnings);
        REDOUBT_TRY_ASSIGN(const Definition definition, oven.define());
        REDOUBT_TRY_ASSIGN(Burst burst, oven.bake(definition));
        variants.push_back(std::move(burst));
        size = Particle::kUnit * to_units(definition.size);
    }
    return Baked{tabulate(std::move(variants), size), std::move(warnings)};
}

}  // namespace redoubt
