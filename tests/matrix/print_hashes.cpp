// Verifies replays and prints hashes of their states, frames and particles, for golden.sh to compare.
// With no arguments it lists the vector targets that it can run.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <span>

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <algorithm>

#include <xxhash.h>

#include "sim/replay/playthrough.hpp"
#include "sim/village/simulation/hash.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/skin/load.hpp"
#include "sim/village/view/renderer.hpp"
#include "tests/support/particle_hash.hpp"

namespace redoubt {
namespace {

/// Odd widths leave a tail after every vector loop, and each zoom scales the sprites differently.
constexpr std::array<View, 4> kViews{{
    {},
    {.size = {333, 211}},
    {.size = {641, 479}, .zoom = kOneWhole * 5 / 2},
    {.size = {97, 61}, .zoom = kOneWhole / 3},
}};

/// A play is seen at its start and after each of this many equal parts.
constexpr int kParts = 7;

void print_frames(const std::string& name, const State& state, std::span<const Event> events,
                  Renderer& renderer) {
    for (const View& view : kViews) {
        const std::span pixels = renderer.draw(state, events, view).pixels();
        fmt::print("{} tick {} frame {}x{} {}\n", name, state.globals.tick.raw, view.size.width,
                   view.size.height, to_hex(XXH64(pixels.data(), pixels.size_bytes(), 0)));
    }
}

void print_moment(const std::string& path, const World& world, Renderer& renderer) {
    fmt::print("{} tick {} state {}\n", path, world.tick().raw, to_hex(hash_of(world).whole()));
    print_frames(path, state_of(world), world.history.recent(), renderer);
}

Result<> print_script(const std::string& path) {
    REDOUBT_TRY_ASSIGN(const Source source, Source::read(path, kMaxParticleScriptBytes));
    REDOUBT_TRY_ASSIGN(const Baked baked, bake_particles(source, kParticleTimeline));
    fmt::print("{} particles {}\n", path, to_hex(test::particle_hash(baked.table)));
    return {};
}

Skin skin_with_particles(const Game& game) {
    Skin skin = own_skin(game);
    skin.particles = own_particles();
    return skin;
}

/// A play's moments could miss every burst, so this frame has each effect at several ages.
void print_bursts(const std::string& path, const Game& game, State state, Renderer& renderer) {
    const Tick now = state.globals.tick;
    std::vector<Event> events;
    for (int age = 30; age > 0; age -= 6) {
        Point at = state.hero.at + Point{kTile * (age - 18) / 4, {}};
        const auto add = [&](EventType type, std::size_t kind) {
            at.y += kHalfTile;
            events.push_back({now - Tick{age}, type, Id{age}, static_cast<std::uint8_t>(kind), at});
        };
        add(EventType::died, 0);
        add(EventType::healed, 0);
        for (std::size_t kind = 0; kind < game.towers.size(); ++kind) add(EventType::struck, kind);
    }
    state.hero.flash = {now + Tick{10}, state.hero.at, Direction::left};
    print_frames(path + " with bursts", state, events, renderer);
}

Result<> print_replay(const std::string& path, const Kernels& kernels) {
    REDOUBT_TRY_ASSIGN(Replay recording, read_replay(path, VillageRules()));
    const Tick last_tick = recording.last_tick;
    const RunSpec spec = spec_to_verify(std::move(recording));
    Playthrough play(spec);
    const Game& game = game_of(*spec.header.game);
    Renderer renderer(game, skin_with_particles(game), kernels);
    for (int part = 0; part <= kParts; ++part) {
        play.advance_with_events(last_tick * part / kParts);
        print_moment(path, world_of(play.simulation()), renderer);
        if (part == 1) print_bursts(path, game, state_of(world_of(play.simulation())), renderer);
    }
    play.play_to_end();
    if (const std::optional<Failure> failure = play.failure())
        return Diagnostic{"replay", fmt::format("tick {}: {}", failure->tick.raw, failure->message), {path}};
    fmt::print("{} passed {} checkpoints\n", path, play.verifier().checked());
    return {};
}

Result<> run(std::span<char*> arguments) {
    if (arguments.empty()) {
        for (const Kernels& kernels : supported_kernels()) fmt::print("{}\n", kernels.name);
        return {};
    }
    const std::span supported = supported_kernels();
    const auto kernels = std::ranges::find(supported, std::string_view(arguments[0]), &Kernels::name);
    if (kernels == supported.end() || arguments.size() < 2)
        return Diagnostic{"usage", "usage: print_hashes [VECTOR_TARGET REPLAY_OR_LUA_SCRIPT...]"};
    for (const std::string path : arguments.subspan(1))
        REDOUBT_TRY(path.ends_with(".lua") ? print_script(path) : print_replay(path, *kernels));
    return {};
}

}  // namespace
}  // namespace redoubt

int main(int argc, char** argv) {
    const redoubt::Result<> result = redoubt::run({argv + 1, argv + argc});
    if (!result) fmt::print(stderr, "{}\n", to_compiler_style(result.error()));
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
