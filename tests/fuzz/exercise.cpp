#include "tests/fuzz/exercise.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/io/file.hpp"
#include "core/io/temporary_folder.hpp"
#include "core/io/text.hpp"
#include "sim/legacy/playback.hpp"
#include "sim/legacy/recorder.hpp"
#include "sim/village/content/load.hpp"
#include "sim/village/reference/plain_world.hpp"
#include "sim/village/rules/flaws.hpp"
#include "sim/village/view/own_skin.hpp"
#include "sim/village/view/renderer.hpp"

namespace redoubt::fuzz {
namespace {

constexpr Tick kLength{70};
constexpr std::size_t kFewEntities = 60;

/// Writes the files to this process's own folder, and returns its path.
std::string write_out(const GameTexts& texts) {
    static const TemporaryFolder folder = *TemporaryFolder::create();
    for (const auto& [name, text] :
         {std::pair{"map.csv", &texts.map}, {"level.json", &texts.level}, {"config.json", &texts.config}}) {
        // Some file systems write a file out at once if it is cut and filled again, but not a new one.
        std::filesystem::remove(folder / name);
        std::ofstream(folder / name, std::ios::binary) << *text;
    }
    return folder.path();
}

State plain_state(const RunSpec& spec, Tick end) {
    const Game& game = *spec.header.game;
    State state = spec.header.start ? spec.header.start->state : plain::new_game(game, spec.header.seed);
    auto next = spec.commands.begin();
    for (;; plain::step(game, state)) {
        for (; next != spec.commands.end() && next->tick == state.globals.tick; ++next)
            plain::apply(game, state, next->command);
        if (state.globals.tick == end) return state;
    }
}

/// A short play with a tower of each kind, an enemy of each kind and both attacks.
RunSpec busy_plan(const Game& game) {
    RunSpec spec{{.game = std::make_shared<Game>(game)}};
    const auto give = [&](const Command& command) { spec.commands.push_back({{}, command}); };
    give(command::give_coins({kMaxAmount}));
    std::size_t built = 0;
    for (TileIndex tile = 0; tile < std::ssize(game.map.tiles) && built < game.towers.size(); ++tile) {
        if (game.map.tiles[tile].is_buildable())
            give(command::place(static_cast<TowerKindId>(built++), game.map.x_of(tile), game.map.y_of(tile)));
    }
    for (std::size_t kind = 0; kind < game.enemies.size() && !game.routes.spawns.empty(); ++kind)
        give(command::spawn(static_cast<EnemyKindId>(kind), game.routes.spawns.back().number, 2));
    give(command::flash());
    give(command::impact());
    return spec;
}

Result<Recording> parse(std::string bytes) {
    REDOUBT_TRY_ASSIGN(Source source, Source::decode("input", std::move(bytes)));
    return parse_recording(std::move(source));
}

std::shared_ptr<const Game> with_few_entities(const Header& header) {
    Game game = *header.game;
    game.max_alive = kFewEntities;
    if (header.start) {
        const State& state = header.start->state;
        game.max_alive =
            std::max({kFewEntities, state.enemies.size(), state.bullets.size(), state.drops.size()});
    }
    return std::make_shared<Game>(std::move(game));
}

}  // namespace

const GameTexts& seed_texts() {
    const auto read = [](const std::string& name) {
        return *read_file(REDOUBT_SOURCE_DIR "/tests/fuzz/seeds/game/" + name, 1 << 20);
    };
    static const GameTexts texts{read("map.csv"), read("level.json"), read("config.json")};
    return texts;
}

std::optional<Game> read_game(const GameTexts& texts) {
    LoadedGame loaded = load_game(write_out(texts));
    for (const Diagnostic& diagnostic : loaded.diagnostics) exercise(diagnostic);
    if (loaded.game) loaded.game->max_alive = kFewEntities;
    return std::move(loaded.game);
}

void exercise(const Diagnostic& diagnostic) {
    REDOUBT_ASSERT(!diagnostic.code.empty() && !diagnostic.message.empty() && !diagnostic.where.file.empty());
    const std::string text = to_compiler_style(diagnostic);
    REDOUBT_ASSERT(to_valid_utf8(text) == text && text.find('\x1b') == std::string::npos);
}

void exercise(const Game& game) {
    REDOUBT_ASSERT(read_game(write_game(game)) == game);
    exercise(busy_plan(game));
}

void exercise(RunSpec spec) {
    spec.stop = std::min(spec.stop, spec.header.start_tick() + kLength);
    Playback playback(spec);
    std::string recorded = playback.play().journal();
    Recorder recorder([&](std::string_view lines) { recorded += lines; }, {});
    playback.play().watch(recorder);
    playback.play().keep_events();
    playback.play_to_end();

    const Game& game = *spec.header.game;
    const World& world = playback.play().world();
    const State state = state_of(world);
    REDOUBT_ASSERT(!find_flaw(game, state));
    REDOUBT_ASSERT(state == plain_state(spec, world.tick()));
    // A picture costs a hundred times what the rest does, so only some states get one.
    if (hash_of(world).whole() % 64 == 0)
        Renderer(game, own_skin(game)).draw(state, world.history.recent(), {.size = {160, 120}});

    RunSpec again = plan_to_verify(*parse(recorded));
    again.header.game = spec.header.game;
    Playback second(again);
    second.play_to_end();
    REDOUBT_ASSERT(!second.is_stale());
}

void exercise_recording(std::string bytes) {
    Result<Recording> recording = parse(std::move(bytes));
    if (!recording) {
        exercise(recording.error());
        return;
    }
    recording->header.game = with_few_entities(recording->header);
    exercise(plan_to_verify(*std::move(recording)));
}

}  // namespace redoubt::fuzz
