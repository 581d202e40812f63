#include "sim/attach/check/trials.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/process/pool.hpp"
#include "sim/attach/output_log.hpp"
#include "sim/tools/picture/picture.hpp"

namespace redoubt::attach {
namespace {

using StateSample = FirstPlay::StateSample;

StateSample sample_of(const Playthrough& play) {
    restart_timeout();
    const std::optional<CrashScope> scope = play.crash_scope();
    return {play.tick(), play.outcome(), to_hex(play.hash()), play.simulation().state()};
}

/// Such as "gold is 12 and not 10". Nothing if the two are the same.
std::string describe_change(const StateSample& before, const StateSample& now) {
    constexpr std::size_t kMostFields = 3;
    if (now.tick != before.tick || now.outcome != before.outcome)
        return fmt::format("the game is {} at tick {}, and not {} at tick {}", to_string(now.outcome),
                           now.tick.raw, to_string(before.outcome), before.tick.raw);
    if (now.hash == before.hash) return {};
    const std::string fields =
        join(differences(before.state, now.state, kMostFields), ", ", [](const Difference& one) {
            return fmt::format("{} is {} and not {}", printable(one.path), excerpt_of(one.b.exact_text()),
                               excerpt_of(one.a.exact_text()));
        });
    return fmt::format("at tick {}, {}", now.tick.raw, fields.empty() ? "the state has other keys" : fields);
}

/// Does something to a play, and returns what is wrong if it finds that out by itself.
using Disturbance = std::function<std::string(Playthrough& play)>;

/// Plays again, and disturbs the play every so many ticks. `complaint` has a {} for where it first differs.
std::string play_again(const TrialSetup& setup, const RunSpec& spec,
                       fmt::format_string<std::string&> complaint, Tick period = kSamplePeriod,
                       const Disturbance& disturb = {}) {
    Playthrough play(spec);
    for (const StateSample& first : setup.first.samples) {
        while (!play.is_finished() && play.tick() + period < first.tick) {
            play.advance_to(play.tick() + period);
            if (disturb) disturb(play);
        }
        play.advance_to(first.tick);
        if (std::string change = describe_change(first, sample_of(play)); !change.empty())
            return fmt::format(complaint, change);
        const std::optional<CrashScope> scope = play.crash_scope();
        if (std::string found = disturb ? disturb(play) : ""; !found.empty()) return found;
    }
    return {};
}

std::string try_twice(const TrialSetup& setup) {
    // A game that seeds itself with the time plays alike within one second.
    using namespace std::chrono;
    std::this_thread::sleep_until(ceil<seconds>(system_clock::now()) + milliseconds(20));
    const std::string found =
        play_again(setup, setup.spec, "two runs with the same seed and commands differ: {}");
    return found.empty() ? found : fmt::format("{}. {}", found, kNondeterminismAdvice);
}

std::string try_single_ticks(const TrialSetup& setup) {
    return play_again(
        setup, setup.spec,
        "60 steps of one tick give another state than one step of 60: {}. 'step' must do all of a "
        "tick's work once for each tick, with a fixed time step",
        kOneTick);
}

std::string try_fewer_states(const TrialSetup& setup) {
    constexpr std::size_t kStride = 5;
    const std::vector<StateSample>& samples = setup.first.samples;
    FirstPlay sparse;
    for (std::size_t i = (samples.size() - 1) % kStride; i < samples.size(); i += kStride)
        sparse.samples.push_back(samples[i]);
    return play_again({setup.rules, setup.description, setup.spec, setup.bot, sparse}, setup.spec,
                      "the game depends on how often its state is asked for: {}. 'state' must only read",
                      kNever);
}

std::string try_invariants(const TrialSetup& setup) {
    RunSpec spec = setup.spec;
    spec.checks_invariants = true;
    return play_again(
        setup, spec, "checking the game at every tick changes it: {}. 'state' and 'check' must only read",
        kSamplePeriod, [](const Playthrough& play) -> std::string {
            const std::optional<Failure> failure = play.failure();
            if (!failure) return {};
            return fmt::format("an invariant is broken at tick {}: {}", failure->tick.raw, failure->message);
        });
}

std::string try_reuse(const TrialSetup& setup) {
    RunSpec other = setup.spec;
    ++other.header.seed;
    FirstPlay::of(other);
    return play_again(
        setup, setup.spec,
        "a second play in one process differs from one in a new process: {}. 'create' must reset "
        "every global and every counter of ids, or else 'can' must not list 'reuse'");
}

std::string try_saving(const TrialSetup& setup) {
    const auto reload = [](Playthrough& play) -> std::string {
        const StateSample before = sample_of(play);
        auto loaded = play.game().reload(play.simulation(), "bad-replay");
        if (!loaded) return "what 'save' gives cannot be loaded: " + loaded.error().message;
        // The scope that is open reads the tick of the one that is replaced.
        const std::unique_ptr<Simulation> replaced = std::exchange(play.tamper(), *std::move(loaded));
        const std::string change = describe_change(before, sample_of(play));
        return change.empty() ? "" : fmt::format("'save' or 'load' loses a field: after them, {}", change);
    };
    return play_again(
        setup, setup.spec,
        "a game that was saved and loaded goes on differently: {}. 'save' must also hold what the "
        "state does not show, such as the random generator, timers and the next id",
        kSamplePeriod, reload);
}

std::string try_events(const TrialSetup& setup) {
    return play_again(setup, setup.spec, "reporting events changes the game: {}", kSamplePeriod,
                      [](Playthrough& play) { return play.keep_events(), ""; });
}

std::string try_bots(const TrialSetup& setup) {
    const auto played_by = [&](const BotType& bot, Tick stop) {
        const ReplayHeader& header = setup.spec.header;
        return RunSpec{.header = header, .bot = bot.make(header.game, header.seed), .stop = stop};
    };
    for (const BotType& bot : setup.rules.parts.bots) FirstPlay::of(played_by(bot, kSamplePeriod));
    if (setup.bot == nullptr) return {};
    return play_again(
        setup, played_by(*setup.bot, setup.spec.stop),
        "a bot's play differs from a replay of its commands: {}. 'bot' must not change the game or "
        "draw from the game's random generator, and must depend only on its seed and the game");
}

std::string try_drawing(const TrialSetup& setup) {
    const Graphics& graphics = *setup.rules.parts.graphics;
    const SharedDefinition& game = setup.spec.header.game;
    const std::unique_ptr<Assets> assets = *graphics.open_assets({});
    PlayPainter painter(*assets, game, {graphics.compact_view(*game)});
    return play_again(setup, setup.spec, "drawing changes the game: {}. 'draw' must only read", kSamplePeriod,
                      [&](const Playthrough& play) { return std::ignore = painter.draw(play), ""; });
}

std::string try_nonsense(const TrialSetup& setup) {
    const GameCommand nonsense{"no-such-command 1 2"};
    Playthrough play({setup.spec.header});
    const StateSample before = sample_of(play);
    if (!play.give(nonsense))
        return fmt::format("'apply' accepts {}. It should answer with 'refused', so that a typo shows",
                           quote(nonsense.text));
    const std::string change = describe_change(before, sample_of(play));
    return change.empty() ? "" : "a command that is refused changes the game: " + change;
}

std::string try_motion(const TrialSetup& setup) {
    const std::vector<StateSample>& samples = setup.first.samples;
    if (std::ranges::count(samples, samples.front().hash, &StateSample::hash) < std::ssize(samples))
        return {};
    return fmt::format("the state is the same at tick 0 and at tick {}, so a replay may verify nothing",
                       samples.back().tick.raw);
}

bool always(const TrialSetup& /*setup*/) { return true; }

template <bool Abilities::* kAbility>
bool if_able(const TrialSetup& setup) {
    return setup.description.can.*kAbility;
}

}  // namespace

FirstPlay FirstPlay::of(const RunSpec& spec) {
    FirstPlay first;
    Playthrough play(spec);
    for (Tick next{}; !play.is_finished(); next += kSamplePeriod) {
        play.advance_to(next);
        first.samples.push_back(sample_of(play));
    }
    return first;
}

std::span<const AdapterTrial> adapter_trials() {
    using enum Severity;
    static constexpr auto kTrials = std::to_array<AdapterTrial>({
        {"nondeterministic", "playing twice", error, always, try_twice, true},
        {"side-effect", "reading the state less often", error, always, try_fewer_states, true},
        {"step-size", "stepping one tick at a time", error, always, try_single_ticks, true},
        {"invariant", "checking invariants", error, always, try_invariants},
        {"side-effect", "reporting events", error, if_able<&Abilities::events>, try_events},
        {"side-effect", "playing with bots", error, if_able<&Abilities::bot>, try_bots},
        {"side-effect", "drawing", error, if_able<&Abilities::draw>, try_drawing},
        {"unknown-command", "giving an unknown command", warning, always, try_nonsense},
        {"constant-state", "watching the state change", warning, always, try_motion},
        {"bad-reuse", "reusing the process", error, if_able<&Abilities::reuse>, try_reuse, true},
        {"bad-save", "saving and loading", error, if_able<&Abilities::save>, try_saving},
    });
    return kTrials;
}

}  // namespace redoubt::attach
