#include <algorithm>

#include <fmt/format.h>

#include "sim/analysis/audit.hpp"
#include "sim/legacy/format/lines.hpp"
#include "sim/legacy/language/command_text.hpp"
#include "sim/village/reference/plain_world.hpp"
#include "sim/village/simulation/snapshot.hpp"

namespace redoubt {
namespace {

/// Roughly what it costs to copy or rebuild a world, in tiles. An entity counts for many.
std::int64_t bulk_of(const Course& course) {
    return std::ssize(course.header.game->map.tiles) + 16 * course.most_entities + 256;
}

Result<State> through_snapshot(const State& state) {
    std::string text;
    json::Writer out(text);
    write_snapshot(out, state);
    REDOUBT_TRY_ASSIGN(const Source source, Source::decode("the saved state", std::move(text)));
    REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse(source, source.text()));
    json::Cursor::Errors errors{"bad-replay"};
    State loaded = read_snapshot(json::Cursor(document.root(), errors));
    REDOUBT_TRY(errors.result());
    return loaded;
}

Result<Recording> parse_text(std::string text) {
    REDOUBT_TRY_ASSIGN(Source source, Source::decode("the replay", std::move(text)));
    return parse_recording(std::move(source));
}

Result<State> through_saved_game(const Header& header, State state) {
    const Header saved = header.saved_at({std::move(state), {}, {}});
    REDOUBT_TRY_ASSIGN(const Recording loaded, parse_text(header_line(saved)));
    if (*loaded.header.game != *header.game) return Diagnostic{"bad-replay", "its game is another"};
    return loaded.header.start->state;
}

/// A lost field is named before the world is built, which a state that lacks it might not survive.
void load(Auditor& auditor, const Result<State>& saved, World& world) {
    if (!saved) {
        auditor.fail(Status::unreadable, "what was saved does not load: " + saved.error().message);
        return;
    }
    auditor.compare(*saved);
    if (auditor.finding) return;
    world = World(*world.game, *saved);
    auditor.compare(world);
}

/// What a peer might wrongly expect a player to do. Between them these reach every part of a world.
Command wrong_guess(const Game& game, Pcg32& random) {
    const auto below = [&](auto bound) {
        return static_cast<int>(random.below(static_cast<std::uint32_t>(bound)));
    };
    const auto tower = from_raw<TowerKindId>(below(game.towers.size()));
    const auto enemy = from_raw<EnemyKindId>(below(game.enemies.size()));
    // Braces fix the order of the draws.
    const std::array numbers{below(game.map.width), below(game.map.height), below(3) - 1, below(3) - 1};
    const std::array guesses{
        command::place(tower, numbers[0], numbers[1]),
        command::upgrade(tower),
        command::move(numbers[2], numbers[3]),
        command::flash(),
        command::impact(),
        command::give_coins({100}),
        command::kill_all(),
        command::spawn(enemy, game.routes.spawns.empty() ? 1 : game.routes.spawns[0].number)};
    return guesses[below(guesses.size())];
}

constexpr std::uint32_t kLongestRollback = 8;

/// Runs ahead on the true input or on a wrong guess, and then returns to where it was.
void speculate(const Course& course, World& world, Pcg32& random) {
    const World confirmed = world;
    const bool guesses_right = random.below(4) == 0;
    for (std::uint32_t left = 1 + random.below(kLongestRollback); left > 0; --left) {
        step(world);
        if (guesses_right)
            course.give_commands(world);
        else
            apply(world, wrong_guess(*world.game, random));
    }
    world = confirmed;
}

}  // namespace

void play_twice(Auditor& auditor) {
    auditor.detail = "two plays in one process, one after the other";
    follow(auditor, auditor.course);
    follow(auditor, auditor.course);
}

void play_saving(Auditor& auditor) {
    const Course& course = auditor.course;
    const Tick period = course.period_for(200'000'000 / bulk_of(course));
    // Most of a saved game's text is the game, which never changes.
    std::int64_t game_bulk = bulk_of(course);
    for (const Wave& wave : course.header.game->waves) game_bulk += std::ssize(wave.entries);
    const Tick file_period = std::max(period, course.period_for(4'000'000 / game_bulk));
    auditor.detail = fmt::format("the state as text {}, and the whole saved game {}", describe_period(period),
                                 describe_period(file_period));

    World world = course.header.first_world();
    for (Tick tick = course.trail.start; auditor.begin(tick); tick += kOneTick) {
        if (tick > course.trail.start) step(world);
        course.give_commands(world);
        auditor.compare(world);
        if (!auditor.finding && tick % period == Tick{})
            load(auditor, through_snapshot(state_of(world)), world);
        if (!auditor.finding && tick % file_period == Tick{})
            load(auditor, through_saved_game(course.header, state_of(world)), world);
    }
}

void play_rolling_back(Auditor& auditor) {
    const Tick period = auditor.course.period_for(500'000'000 / bulk_of(auditor.course));
    auditor.detail = fmt::format("up to {} ticks of right or wrong input, undone {}", kLongestRollback,
                                 describe_period(period));
    Pcg32 random = Pcg32::seeded(auditor.course.header.seed);
    follow(auditor, auditor.course, [&](World& world) {
        if (world.tick() % period == Tick{}) speculate(auditor.course, world, random);
    });
}

void play_plain_model(Auditor& auditor) {
    constexpr std::int64_t kMostPairs = 20'000'000'000;
    const Course& course = auditor.course;
    if (course.most_entities * course.most_entities > kMostPairs / std::ssize(course.trail.hashes)) {
        auditor.skip(fmt::format("{} entities are too many for so long a play", course.most_entities));
        return;
    }
    auditor.detail = "the rules written the obvious way";
    const Game& game = *course.header.game;
    State state =
        course.header.start ? course.header.start->state : plain::new_game(game, course.header.seed);
    for (Tick tick = course.trail.start; auditor.begin(tick); tick += kOneTick) {
        if (tick > course.trail.start) plain::step(game, state);
        for (const TimedCommand& timed : course.commands_at(tick)) plain::apply(game, state, timed.command);
        auditor.compare(state);
    }
}

void play_from_text(Auditor& auditor) {
    const Course& course = auditor.course;
    std::string text = header_line(course.header);
    for (const TimedCommand& timed : course.commands)
        text += command_line(timed.tick, to_string(*course.header.game, timed.command));
    if (const Result<Recording> read = parse_text(std::move(text)))
        follow(auditor, {read->header, read->commands});
    else
        auditor.fail(Status::unreadable, "its replay does not read back: " + read.error().message);
}

}  // namespace redoubt
