#include "sim/tools/fuzz/fuzz.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "sim/replay/language/script.hpp"
#include "sim/tools/cause.hpp"
#include "sim/tools/fuzz/random_play.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/shrink/shrinker.hpp"

namespace redoubt {
namespace {

/// Plays the games, and breaks off to save or shrink a finding whenever one is ready for that.
class FuzzCampaign {
public:
    FuzzCampaign(RunSpec blank, const FuzzOptions& options, ToolContext& context)
        : blank_(std::move(blank)),
          options_(options),
          context_(context),
          pool_(options.limits),
          progress_(context.progress, options.time_ms ? "seconds" : "games",
                    options.time_ms ? *options.time_ms / 1000 + 1 : options.runs),
          result_{blank_.header.name, std::to_string(seed_of(0))} {}

    Result<FuzzResult> run() && {
        while (!pool_.is_interrupted() && (!waiting_.empty() || add_round())) {
            REDOUBT_TRY(play_waiting());
            REDOUBT_TRY(save_and_shrink());
        }
        waiting_.clear();
        REDOUBT_TRY(save_and_shrink());
        for (auto& [cause, group] : groups_) result_.findings.push_back(std::move(group.finding));
        result_.interrupted = pool_.is_interrupted();
        return std::move(result_);
    }

private:
    /// The games that failed for one cause.
    struct Group {
        std::int64_t first_run;
        TrialResult trial;      ///< Of that run.
        FuzzFinding finding{};  ///< It has no file until it is saved.
        bool is_shrunk = false;
    };

    std::uint64_t seed_of(std::int64_t run) const { return options_.play.seed.value_or(0) + run; }
    const CommandGenerator& generator() const { return *context_.rules.parts.generator; }
    RunSpec draft(std::int64_t run) const {
        return random_play(blank_, generator(), seed_of(run), options_.allows_cheats);
    }
    std::int64_t elapsed_ms() const { return steady_ms() - began_ms_; }
    bool is_late(std::int64_t run) const {
        return run > 0 && options_.time_ms && elapsed_ms() >= *options_.time_ms;
    }

    /// The first game of a group, with the commands that it had up to its failure.
    Result<RunSpec> first_game(const Group& group) {
        RunSpec spec = draft(group.first_run);
        if (!generator().needs_state()) return spec;
        // If it is the step into that tick that crashes, the tick has no commands.
        for (const Tick until : {group.trial.tick, group.trial.tick - kOneTick}) {
            const auto fit = [&] { return commands_text(fit_commands(spec, generator(), until).commands); };
            REDOUBT_TRY_ASSIGN(const JobEnd end, pool_.run_one(fit, Pool::Urgency::even_if_interrupted));
            if (end.status != JobStatus::returned) continue;
            REDOUBT_TRY_ASSIGN(spec.commands, read_commands(*spec.header.game, end.text));
            break;
        }
        return spec;
    }

    /// The first game of a cause is the one to shrink, so that the result does not depend on the workers.
    bool is_ready_to_shrink(const Group& group) const {
        return !group.is_shrunk && (waiting_.empty() || group.first_run < *waiting_.begin());
    }

    bool add_round() {
        constexpr std::size_t kRunsInRound = 4096;
        while (waiting_.size() < kRunsInRound && next_run_ < options_.runs && !is_late(next_run_))
            waiting_.insert(waiting_.end(), next_run_++);
        return !waiting_.empty();
    }

    /// The games that are broken off stay waiting.
    Result<> play_waiting() {
        const std::vector runs(waiting_.begin(), waiting_.end());
        // Games that have begun are left to finish, since one of them may be the hang.
        const auto work = [&](std::size_t job) {
            if (is_late(runs[job])) return std::string();
            RunSpec spec = fit_commands(draft(runs[job]), generator(), blank_.stop);
            return json::to_text(play_here(TrialLength::to_broken_invariant, std::move(spec)));
        };
        return pool_.run(runs.size(), work, [&](std::size_t job, const JobEnd& end) {
            waiting_.erase(runs[job]);
            if (!end.text.empty()) count(runs[job], TrialResult::of(end, blank_.stop));
            const std::int64_t seconds = elapsed_ms() / 1000;
            progress_.advance(options_.time_ms ? seconds - std::exchange(shown_seconds_, seconds) : 1);
            return std::ranges::none_of(groups_, [&](const auto& by_cause) {
                return by_cause.second.finding.file.empty() || is_ready_to_shrink(by_cause.second);
            });
        });
    }

    void count(std::int64_t run, const TrialResult& trial) {
        ++result_.runs;
        result_.ticks += trial.tick - blank_.header.start_tick();
        result_.commands += trial.commands;
        result_.refused += trial.refused;
        if (trial.verdict.passed()) return;
        Group& group = groups_.try_emplace(cause_of(trial.verdict), Group{run, trial}).first->second;
        ++group.finding.count;
        if (run >= group.first_run) return;
        group.first_run = run;
        group.trial = trial;
    }

    /// The time that this takes does not count as the campaign's.
    Result<> save_and_shrink() {
        const std::int64_t paused_ms = steady_ms();
        for (auto& [cause, group] : groups_) {
            if (group.finding.file.empty()) REDOUBT_TRY(save(cause, group));
        }
        for (auto& [cause, group] : groups_) {
            if (is_ready_to_shrink(group)) REDOUBT_TRY(shrink(group));
        }
        began_ms_ += steady_ms() - paused_ms;
        return {};
    }

    /// Saves the game as it is, unless a file already fails in the same way. One cause in one game always
    /// gets the same names. A file that no longer fails is a regression test by now, so it stays.
    Result<> save(const std::string& cause, Group& group) {
        const std::string id = to_hex(hash_input(0, {}, blank_.header.name + cause)).substr(0, 8);
        FuzzFinding& finding = group.finding;
        for (int number = 1; finding.is_new; ++number) {
            finding.file = std::filesystem::path(options_.folder) /
                           fmt::format("{}-{}{}.replay", to_string(group.trial.verdict.status), id,
                                       number > 1 ? fmt::format("-{}", number) : "");
            std::error_code ignored;
            if (!std::filesystem::exists(finding.file, ignored)) {
                REDOUBT_TRY_ASSIGN(RunSpec spec, first_game(group));
                const FailingPlay failing{ended_at(std::move(spec), group.trial.tick), group.trial};
                REDOUBT_TRY_ASSIGN(const std::string text, record_failing(pool_, context_.rules, failing));
                return context_.files.write(finding.file, text);
            }
            const Result<Replay> old = read_replay(finding.file, context_.rules);
            if (!old) continue;
            const RunSpec spec{.header = old->header, .commands = old->commands, .stop = old->last_tick};
            REDOUBT_TRY_ASSIGN(const TrialResult now, run_trial(pool_, own_trial_for(group.trial), spec));
            finding.is_new = cause_of(now.verdict) != cause;
        }
        return {};
    }

    /// The result takes the place of the file that was saved for it.
    Result<> shrink(Group& group) {
        REDOUBT_TRY_ASSIGN(RunSpec spec, first_game(group));
        REDOUBT_TRY_ASSIGN(
            const FailingPlay best,
            shrink_play(pool_, context_.rules, own_trial_for(group.trial), {std::move(spec), group.trial}));
        group.is_shrunk = true;
        FuzzFinding& finding = group.finding;
        finding.seed = std::to_string(seed_of(group.first_run));
        finding.shrunk = describe_shrunk(best, finding.file, options_.limit_words, options_.sim_words);
        if (!finding.is_new) return {};
        REDOUBT_TRY_ASSIGN(const std::string text, record_failing(pool_, context_.rules, best));
        return write_file(finding.file, text);
    }

    RunSpec blank_;  ///< Every game is this one, with a seed and commands.
    const FuzzOptions& options_;
    ToolContext& context_;
    Pool pool_;
    Progress progress_;
    FuzzResult result_;
    std::map<std::string, Group> groups_;  ///< By cause.
    std::set<std::int64_t> waiting_;       ///< The runs of this round that have not ended.
    std::int64_t next_run_ = 0;
    std::int64_t began_ms_ = steady_ms();
    std::int64_t shown_seconds_ = 0;
};

}  // namespace

Result<FuzzResult> fuzz_game(const FuzzOptions& options, ToolContext& context) {
    if (!context.rules.parts.generator) return missing_part(context.rules, kGeneratorPart);
    PlayOptions unseeded = options.play;
    unseeded.seed.reset();
    REDOUBT_TRY_ASSIGN(RunSpec blank, open_play(unseeded, context));
    if (blank.recording)
        return usage_error(
            "fuzz takes a game, not a replay; 'redoubt info --extract' extracts a replay's game");
    REDOUBT_TRY(blank.header.game->check_recordable());
    if (!options.play.stop)
        blank.stop = std::min(blank.header.start_tick() + context.rules.tick_rate().second * 180, kMaxTick);
    for (const Expectation& one : blank.header.expectations) {
        if (one.when == Expectation::When::at_tick && one.tick > blank.stop)
            return usage_error("--expect: '{}' comes after the end of every game; raise --ticks",
                               to_string(one));
    }
    REDOUBT_TRY(context.reserve_outputs());
    return FuzzCampaign(std::move(blank), options, context).run();
}

}  // namespace redoubt
