#include <algorithm>

#include <fmt/format.h>

#include "core/math/random.hpp"
#include "sim/tools/audit/checks.hpp"

namespace redoubt {
namespace {

constexpr std::uint32_t kLongestRollback = 8;

/// Roughly what it costs to copy or rebuild a simulation, in tiles. An entity counts for many.
std::int64_t copying_cost(const AuditBaseline& baseline) {
    const GameFacts facts = baseline.spec.header.game->facts();
    return std::int64_t{facts.width} * facts.height + 16 * baseline.most_entities + 256;
}

/// How many ticks lie between two copies, if all together may cost so much.
Tick copying_period(const AuditBaseline& baseline, std::int64_t budget) {
    return baseline.period_for(
        std::min(budget / copying_cost(baseline), baseline.spec.header.game->most_copies()));
}

/// Writes a whole saved game, with its game, and reads it back.
Result<std::unique_ptr<Simulation>> through_saved_game(const Auditor& auditor, const Simulation& simulation) {
    const ReplayHeader& header = auditor.baseline.spec.header;
    REDOUBT_TRY_ASSIGN(const Replay loaded,
                       parse_replay_text(header_line(header.saved_at({simulation.clone()})), auditor.rules));
    if (!loaded.header.game->equals(*header.game)) return Diagnostic{"bad-replay", "its game has changed"};
    return loaded.header.start->simulation->clone();
}

/// Goes on with what was loaded, if it is what was saved.
void resume_loaded(Auditor& auditor, Result<std::unique_ptr<Simulation>> loaded,
                   std::unique_ptr<Simulation>& simulation) {
    if (loaded) {
        simulation = *std::move(loaded);
        auditor.compare(*simulation);
        return;
    }
    // A state that has lost a field may not load. A snapshot is read unchecked, so it can name the field.
    const Result<GameState> state = json::read_text(
        "the saved state", json::written([&](json::Writer& out) { simulation->write_snapshot(out); }),
        "bad-replay",
        [&](const json::Cursor& in) { return auditor.baseline.spec.header.game->read_snapshot(in); });
    auditor.fail(Status::unreadable, "the saved state cannot be loaded: " + loaded.error().message,
                 state ? std::optional(*state) : std::nullopt);
}

/// Runs ahead on the true input or on wrong guesses, as a peer in a network game would.
void speculate(Playthrough& play, Pcg32& random) {
    const std::span guesses = play.spec().commands;
    const bool guesses_right = random.below(4) == 0;
    for (std::uint32_t left = 1 + random.below(kLongestRollback); left > 0 && !play.is_finished(); --left) {
        const Tick next = play.tick() + kOneTick;
        guesses_right ? play.advance_to(next) : play.step_to(next);
        if (!guesses_right && !guesses.empty()) play.give(random.pick(guesses).command);
    }
}

/// Skips the check unless the game can be saved.
bool can_save(Auditor& auditor) {
    if (!auditor.baseline.spec.header.game->can_save())
        auditor.skip(missing_part(auditor.rules, kSavingPart).message);
    return !auditor.is_over();
}

}  // namespace

void check_twice(Auditor& auditor) {
    auditor.describe(auditor.rules.attached_name() ? "played twice, in one process if the game allows that"
                                                   : "played twice in the same process");
    auditor.follow(auditor.baseline.spec);
    auditor.follow(auditor.baseline.spec);
}

void check_saving(Auditor& auditor) {
    const AuditBaseline& baseline = auditor.baseline;
    const GameDefinition& game = *baseline.spec.header.game;
    if (!can_save(auditor)) return;
    const Tick period = copying_period(baseline, 200'000'000);
    // Most of a saved game's text is the game, which never changes.
    const std::int64_t file_cost = copying_cost(baseline) + game.facts().spawns.value_or(0);
    const Tick file_period = std::max(period, baseline.period_for(4'000'000 / file_cost));
    auditor.describe(fmt::format("saved and reloaded the state {}, and a whole saved game {}",
                                 describe_period(period), describe_period(file_period)));
    auditor.follow(baseline.spec, [&](Playthrough& play) {
        std::unique_ptr<Simulation>& simulation = play.tamper();
        if (auditor.tick() % period == Tick{})
            resume_loaded(auditor, game.reload(*simulation, "bad-replay"), simulation);
        if (auditor.tick() % file_period == Tick{} && !auditor.is_over())
            resume_loaded(auditor, through_saved_game(auditor, *simulation), simulation);
    });
}

void check_rollback(Auditor& auditor) {
    if (!can_save(auditor)) return;
    const RunSpec& spec = auditor.baseline.spec;
    const Tick period = copying_period(auditor.baseline, 500'000'000);
    auditor.describe(fmt::format("ran up to {} ticks ahead on guessed input and rolled back, {}",
                                 kLongestRollback, describe_period(period)));
    Pcg32 random = Pcg32::seeded(spec.header.seed);
    auditor.follow(spec, [&](Playthrough& play) {
        if (auditor.tick() % period != Tick{}) return;
        Playthrough confirmed = play;
        speculate(play, random);
        play = std::move(confirmed);
    });
}

void check_reference_model(Auditor& auditor) {
    // A plain model may look at every pair of entities in every tick.
    constexpr std::int64_t kMostPairs = 20'000'000'000;
    const std::int64_t entities = auditor.baseline.most_entities;
    RunSpec spec = auditor.baseline.spec;
    spec.model = auditor.rules.parts.reference;
    if (spec.model == nullptr) {
        auditor.skip(missing_part(auditor.rules, "reference model").message);
    } else if (entities * entities > kMostPairs / std::ssize(auditor.baseline.hashes.hashes)) {
        auditor.skip(fmt::format("the reference model is too slow for {} entities here", entities));
    } else {
        auditor.describe("played with the reference model, a simple version of the rules");
        auditor.follow(spec);
    }
}

}  // namespace redoubt
