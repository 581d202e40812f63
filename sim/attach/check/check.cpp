#include "sim/attach/check/check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "sim/attach/check/trials.hpp"
#include "sim/attach/rules.hpp"
#include "sim/replay/language/script.hpp"
#include "sim/tools/fuzz/random_play.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::attach {
namespace {

void list_problem(CheckResult& result, const Diagnostic& problem) {
    (problem.severity == Severity::error ? result.errors : result.warnings)
        .push_back({.code = problem.code,
                    .message = problem.message,
                    .order = result.errors.size() + result.warnings.size(),
                    .output = problem.output});
}

void check_description(const Description& description, CheckResult& result) {
    const auto warn = [&](std::string message) {
        list_problem(result, {"bad-description", std::move(message), {}, Severity::warning});
    };
    for (const std::string& name : description.unknown_abilities)
        warn(fmt::format("'can' lists {}, which this build does not know{}", quote(name),
                         suggest(name, Abilities::kNames)));
    if (description.can.bot == description.bots.empty())
        warn("no bot can play unless 'can' lists 'bot' and 'bots' lists their names");
}

struct GivenCommands : PlayObserver {
    std::vector<GivenCommand> all;

    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& /*refusal*/) override {
        all.push_back({play.tick(), command.text});
    }
};

/// Runs the trials on one game, each in a worker.
class AdapterChecker {
public:
    AdapterChecker(const Ruleset& rules, const Adapter& adapter, RunSpec spec, CheckResult& result)
        : rules_(rules),
          description_(adapter.description()),
          pool_({.timeout_ms = std::max(PoolLimits{}.timeout_ms, adapter.options().timeout_ms)}),
          spec_(std::move(spec)),
          result_(result) {}

    Result<> run() {
        if (spec_.commands.empty() && !choose_commands()) return interruption();
        const std::optional<std::string> played =
            attempt("playing", Severity::error, [&] { return json::to_text(FirstPlay::of(spec_)); });
        if (!played) return interruption();
        const FirstPlay first = *json::from_text<FirstPlay>(*played);
        result_.simulation->ticks = first.samples.back().tick;
        result_.simulation->commands = std::ssize(spec_.commands);

        const TrialSetup setup{rules_, description_, spec_, bot_, first};
        for (const AdapterTrial& trial : adapter_trials()) {
            if (!trial.applies(setup)) continue;
            const auto found = attempt(trial.activity, trial.severity, [&] { return trial.run(setup); });
            if (found == "") {
                result_.simulation->passed.emplace_back(trial.activity);
                continue;
            }
            if (found && trial.severity == Severity::error && !is_to_blame(trial, *found, setup)) break;
            if (found) list_problem(result_, {std::string(trial.code), *found, {}, trial.severity});
            if (trial.hides_others) break;
        }
        return interruption();
    }

private:
    Result<> interruption() {
        return pool_.is_interrupted() ? Diagnostic{std::string(kCheckInterruptedCode), "interrupted"}
                                      : Result<>();
    }

    /// What the work returns. If the game fails at it, that is listed instead.
    std::optional<std::string> attempt(std::string_view activity, Severity severity,
                                       const std::function<std::string()>& work) {
        Result<JobEnd> end = pool_.run_one(work);
        if (end && end->status == JobStatus::returned) return std::move(end->text);
        Diagnostic problem = end ? Diagnostic{.code = std::string(to_string(status_of(*end))),
                                              .message = end->text,
                                              .severity = severity,
                                              .output = end->output}
                                 : end.error();
        const std::string when = end && end->tick ? fmt::format(", at tick {}", end->tick->raw) : "";
        problem.message = fmt::format("while {}{}, {}", activity, when, problem.message);
        list_problem(result_, problem);
        return std::nullopt;
    }

    /// A game that only now and then plays differently can fail any trial. That is listed instead, if the
    /// trial does not find the same again, or plain plays differ too.
    bool is_to_blame(const AdapterTrial& trial, const std::string& found, const TrialSetup& setup) {
        constexpr int kRepeats = 2;
        const AdapterTrial& plain = adapter_trials().front();
        for (int repeat = 0; repeat < kRepeats && &trial != &plain; ++repeat) {
            const auto differs = attempt(plain.activity, Severity::error, [&] { return plain.run(setup); });
            if (differs == "" &&
                attempt(trial.activity, Severity::error, [&] { return trial.run(setup); }) == found)
                continue;
            std::erase(result_.simulation->passed, plain.activity);
            list_problem(
                result_,
                {std::string(plain.code),
                 differs > "" ? *differs
                              : fmt::format("repeats of one play differ in other ways each time while {}. {}",
                                            trial.activity, kNondeterminismAdvice)});
            return false;
        }
        return true;
    }

    /// A game with no input may leave most of its code out, so the best bot plays, or else chance.
    bool choose_commands() {
        const OptionalParts& parts = rules_.parts;
        if (!parts.bots.empty()) bot_ = &parts.bots.back();
        const std::optional<std::string> given = attempt("playing", Severity::error, [&] {
            RunSpec spec = spec_;
            if (bot_ != nullptr) {
                spec.bot = bot_->make(spec.header.game, spec.header.seed);
            } else if (parts.generator != nullptr) {
                spec = random_play(spec, *parts.generator, spec.header.seed, true);
                // Whole steps must be left between them.
                for (ScheduledCommand& one : spec.commands) one.tick -= one.tick % kSamplePeriod;
                spec = fit_commands(spec, *parts.generator, spec.stop);
            }
            Playthrough play(std::move(spec));
            GivenCommands commands;
            play.observe(commands);
            play.play_to_end();
            return json::to_text(commands.all);
        });
        if (given) spec_.commands = *read_commands(*spec_.header.game, *given);
        return given.has_value();
    }

    const Ruleset& rules_;
    const Description& description_;
    Pool pool_;
    RunSpec spec_;
    const BotType* bot_ = nullptr;
    CheckResult& result_;
};

}  // namespace

Result<CheckResult> check_adapter(const AdapterCheckOptions& options, ToolContext& context) {
    CheckResult result;
    const Result<std::shared_ptr<Adapter>> adapter = Adapter::open(options.adapter);
    REDOUBT_TRY(adapter);
    const Description& description = (*adapter)->description();
    const std::unique_ptr<Ruleset> rules = rules_of(*adapter);
    result.simulation = {description.name, description.rules};
    check_description(description, result);

    ToolContext own_context{*rules};
    Result<RunSpec> spec =
        open_play({.play = options.game, .script = options.script, .seed = 1}, own_context);
    context.files = std::move(own_context.files);
    context.errors = std::move(own_context.errors);
    REDOUBT_TRY(spec);
    if (spec->recording || spec->header.start)
        return usage_error(
            "with --sim, check takes the game's own files; 'redoubt replay' verifies a replay");
    if (const Result<> recordable = spec->header.game->check_recordable(); !recordable)
        list_problem(result, recordable.error());
    spec->header.expectations.clear();
    spec->stop = kTrialLength + (spec->commands.empty() ? Tick{} : spec->commands.back().tick);
    REDOUBT_TRY(AdapterChecker(*rules, **adapter, *std::move(spec), result).run());
    return result;
}

}  // namespace redoubt::attach
