#include "sim/tools/audit/audit.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "core/math/integer.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/tools/audit/checks.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/play/open.hpp"
#include "sim/tools/play/summary.hpp"

namespace redoubt {
namespace {

struct NamedCheck {
    std::string_view name;
    void (*run)(Auditor& auditor);
    bool is_of_our_code = false;  ///< So it can find nothing in an attached game.
};

/// The slowest come first, so that the cores finish together.
constexpr auto kAuditChecks = std::to_array<NamedCheck>({
    {"save", check_saving},
    {"drawing", check_drawing},
    {"vectors", check_vector_targets, true},
    {"memory", check_dirty_memory},
    {"rollback", check_rollback},
    {"profiling", check_profiling, true},
    {"model", check_reference_model, true},
    {"locale", check_other_locale, true},
    {"process", check_fresh_process},
    {"twice", check_twice},
});

Result<std::vector<NamedCheck>> choose_checks(std::span<const std::string> wanted) {
    std::vector<NamedCheck> checks(kAuditChecks.begin(), kAuditChecks.end());
    std::vector<std::string_view> names(checks.size());
    std::ranges::transform(checks, names.begin(), &NamedCheck::name);
    std::vector<std::string> chosen;
    for (const std::string& name : wanted) {
        if (std::ranges::count(names, chosen.emplace_back(to_lower(name))) == 0)
            return usage_error("--way: unknown check {}{}", quote(name), suggest(name, names));
    }
    if (!chosen.empty())
        std::erase_if(checks,
                      [&](const NamedCheck& check) { return std::ranges::count(chosen, check.name) == 0; });
    return checks;
}

/// What the worker of the ordinary play sends back.
struct BaselinePlay {
    AuditCheck check{"invariants", "played normally, validating each state; the other checks must match"};
    std::string own_failure{};  ///< In one line, whether or not the audit judges it.
    std::vector<GivenCommand> commands{};
    std::vector<std::int64_t> hashes{};  ///< Signed, as all integers are that JSON is read into.
    std::int64_t most_entities = 0;

    static void fields(auto& self, auto&& field) {
        field("check", self.check);
        field("own_failure", self.own_failure);
        field("commands", self.commands);
        field("hashes", self.hashes);
        field("most_entities", self.most_entities);
    }
};

struct BaselineObserver : PlayObserver {
    void after_command(const Playthrough& play, const GameCommand& command,
                       const std::optional<CommandRefusal>& /*refusal*/) override {
        seen.commands.push_back({play.tick(), command.text});
    }

    Tick on_tick(const Playthrough& play) override {
        seen.most_entities = std::max(seen.most_entities, play.simulation().entity_count());
        seen.hashes.push_back(static_cast<std::int64_t>(play.hash()));
        if (play.tick() % kSecond == Tick{}) restart_timeout();
        return play.tick() + kOneTick;
    }

    BaselinePlay seen;
};

/// A broken invariant is a bug whatever was expected, so it goes before a failed expectation.
BaselinePlay play_baseline(const RunSpec& spec, bool judges_expectations) {
    Playthrough play(spec);
    BaselineObserver observer;
    play.observe(observer);
    play.play_to_end();

    AuditCheck& check = observer.seen.check;
    for (const Failure& failure : play.failures()) {
        const bool is_judged = failure.status == Status::expectation && judges_expectations && !check.failure;
        if (!is_judged && failure.status != Status::invariant) continue;
        check.status = failure.status;
        check.failure = {failure.tick, failure.message, StateDiff{}};
    }
    observer.seen.own_failure = failure_line(play);
    return std::move(observer.seen);
}

/// What a worker sent back. If it did not live to, `unanswered` gets its `check` filled in with the reason.
template <class Answer>
Answer answer_of(const JobEnd& end, Answer unanswered) {
    if (status_of(end) == Status::passed) return *json::from_text<Answer>(end.text);
    AuditCheck& check = unanswered.check;
    check.status = status_of(end);
    if (check.status == Status::skipped)
        check.detail = end.text;
    else
        check.failure = {.tick = end.tick,
                         .message = end.text,
                         .stack = verdict_of(end).failure->stack,
                         .output = end.output};
    return unanswered;
}

Result<AuditBaseline> baseline_of(const ReplayHeader& header, const BaselinePlay& play) {
    AuditBaseline baseline{
        {header}, {header.start_tick(), {play.hashes.begin(), play.hashes.end()}}, play.most_entities};
    baseline.spec.stop = baseline.hashes.last();
    for (const GivenCommand& given : play.commands) {
        REDOUBT_TRY_ASSIGN(GameCommand command, header.game->parse_command(Words(given.text)));
        baseline.spec.commands.push_back({given.tick, std::move(command)});
    }
    return baseline;
}

/// Plays in the ordinary way again, up to the tick at which a check had `state`, and lists what differs.
AuditFailure explain_failure(const RunSpec& spec, const TickHashes& hashes, AuditFailure failure,
                             const GameState& state) {
    Playthrough play(spec);
    BaselineObserver observer;
    play.observe(observer);
    play.advance_to(*failure.tick);
    failure.state = StateDiff::between(play.simulation().state(), state);
    if (!hashes.has(*failure.tick, play.hash()))
        failure.message = "two normal runs differ from each other, so the values below are from a rerun";
    return failure;
}

/// Fills in the report of each check that is reached.
Result<> run_checks(Pool& pool, std::span<const NamedCheck> checks, const AuditBaseline& baseline,
                    const AuditOptions& options, ToolContext& context, std::span<CheckReport> reports) {
    const auto work = [&](std::size_t job) {
        Auditor auditor(baseline, options, context.rules);
        const std::string no_journal;
        const CrashScope scope(no_journal, auditor.tick());
        if (checks[job].is_of_our_code && context.rules.attached_name())
            auditor.skip("this does not apply to an attached game");
        else
            checks[job].run(auditor);
        return json::to_text(auditor.report);
    };
    Progress progress(context.progress, "checks", std::ssize(checks));
    return pool.run(checks.size(), work, [&](std::size_t job, const JobEnd& end) {
        reports[job] = answer_of(end, CheckReport{});
        progress.advance();
        return true;
    });
}

}  // namespace

Tick AuditBaseline::period_for(std::int64_t uses) const {
    return {ceil_div(std::ssize(hashes.hashes), std::max<std::int64_t>(uses, 1))};
}

void Auditor::follow(RunSpec spec, const std::function<void(Playthrough&)>& tamper,
                     const std::function<void(const Playthrough&)>& look) {
    constexpr Tick kProgressPeriod{16};
    if (is_over()) return;
    spec.header.expectations.clear();
    tick_ = baseline.hashes.start;
    Playthrough play(std::move(spec), Playthrough::Journal::off);
    if (look) play.keep_events();
    for (; tick_ <= baseline.hashes.last() && !is_over(); tick_ += kOneTick) {
        if (tick_ % kProgressPeriod == Tick{}) restart_timeout();
        play.advance_to(tick_);
        if (look) look(play);
        compare(play.simulation());
        if (tamper && !is_over()) tamper(play);
    }
}

void Auditor::compare(const Simulation& simulation) {
    if (!baseline.hashes.has(tick_, simulation.hash().whole()))
        fail(Status::desync, "", simulation.state());
    else if (std::optional<std::string> flaw = simulation.check_caches())
        fail(Status::invariant, *std::move(flaw));
}

void Auditor::fail(Status status, std::string message, std::optional<GameState> state) {
    if (is_over()) return;
    report.check.status = status;
    report.check.failure = {tick_, std::move(message), StateDiff{}};
    report.state = std::move(state);
}

Result<Replay> parse_replay_text(std::string text, const Ruleset& rules) {
    REDOUBT_TRY_ASSIGN(Source source, Source::decode("the replay", std::move(text)));
    return parse_replay(std::move(source), rules);
}

std::string describe_period(Tick period) {
    return period == kOneTick ? "every tick" : fmt::format("every {} ticks", period.raw);
}

Result<AuditResult> audit(const AuditOptions& options, ToolContext& context) {
    REDOUBT_TRY_ASSIGN(const std::vector<NamedCheck> checks, choose_checks(options.checks));
    REDOUBT_TRY_ASSIGN(RunSpec spec, open_play(options.play, context));
    REDOUBT_TRY(context.reserve_outputs());
    REDOUBT_TRY(spec.header.game->check_recordable());
    spec.checks_invariants = true;

    // Even the ordinary play is a worker's, so that every check starts in a process that has played nothing.
    Pool pool(options.limits);
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one([&] {
        return json::to_text(play_baseline(spec, !options.play.expectations.empty()));
    }));
    const BaselinePlay first = answer_of(end, BaselinePlay{});
    REDOUBT_TRY_ASSIGN(const AuditBaseline baseline, baseline_of(spec.header, first));

    std::vector reports(checks.size(), CheckReport{{.detail = "the audit stopped before this check",
                                                    .status = Status::skipped}});
    // A state that breaks the invariants is not safe to load or to draw.
    if (first.check.status == Status::passed) {
        if (!first.own_failure.empty())
            kPlayLog(log::Level::warning, "the play itself fails, which an audit does not judge: {}",
                     first.own_failure);
        REDOUBT_TRY(run_checks(pool, checks, baseline, options, context, reports));
    }

    AuditResult result{spec.header.name,
                       baseline.hashes.start,
                       std::ssize(first.hashes),
                       std::ssize(first.commands),
                       {first.check}};
    for (std::size_t i = 0; i < checks.size(); ++i) {
        AuditCheck& check = result.checks.emplace_back(reports[i].check);
        check.name = checks[i].name;
        if (!reports[i].state) continue;
        REDOUBT_TRY_ASSIGN(const JobEnd explained, pool.run_one([&] {
            return json::to_text(explain_failure(spec, baseline.hashes, *check.failure, *reports[i].state));
        }));
        if (status_of(explained) == Status::passed)
            check.failure = *json::from_text<AuditFailure>(explained.text);
    }
    result.is_interrupted = pool.is_interrupted();

    const auto is_skipped = [](const CheckReport& report) { return report.check.status == Status::skipped; };
    if (!result.is_interrupted && !result.has_failed() && std::ranges::all_of(reports, is_skipped))
        return Diagnostic{"nothing-to-compare", "every check was skipped: " + result.checks.back().detail};
    return result;
}

}  // namespace redoubt
