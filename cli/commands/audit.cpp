#include "sim/analysis/audit.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/audit/parcel.hpp"
#include "cli/audit/ways.hpp"
#include "cli/diff/sides.hpp"
#include "cli/logs.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/play_result.hpp"
#include "cli/pool/limits.hpp"
#include "cli/pool/report.hpp"
#include "cli/progress.hpp"
#include "cli/watched_playback.hpp"
#include "core/io/text.hpp"
#include "sim/replay/state_hash.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kWay{
    "--way", "NAME,...",
    "Try only these: twice, process, save, rollback, memory, locale, vectors, drawing, model",
    Option::Count::any};
constexpr Option kStall{kTimeout.names, "SECONDS", "How long a way may go without progress (60)"};

/// How one way came out.
struct Attempt {
    std::string_view name;
    std::string detail{};
    std::optional<Departure> finding = Departure{Status::skipped, std::nullopt, "it was not reached"};
    std::optional<JobEnd> death{};
    std::optional<State> expected{};  ///< The first play's state at the finding's tick.

    Status status() const { return finding ? finding->status : Status::passed; }
    bool has_failed() const { return finding && finding->status != Status::skipped; }

    /// Returns whether the job lived to answer.
    bool survived(const JobEnd& end) {
        finding.reset();
        if (end.status == Status::passed) return true;
        finding = {end.status, end.tick, end.text};
        if (end.status != Status::skipped) death = end;
        return false;
    }
};

Result<std::vector<Way>> choose_ways(const Arguments& arguments) {
    std::vector<Way> ways(audit_ways().begin(), audit_ways().end());
    std::vector<std::string_view> names(ways.size());
    std::ranges::transform(ways, names.begin(), &Way::name);
    std::vector<std::string> chosen;
    for (const std::string& list : arguments.all(kWay)) {
        for (const std::string_view name : split(list, ',')) {
            if (std::ranges::count(names, chosen.emplace_back(to_lower(trim(name)))) == 0)
                return usage_error(
                    fmt::format("--way: there is no way {}{}", quote(name), suggest(name, names)));
        }
    }
    if (!chosen.empty())
        std::erase_if(ways, [&](const Way& way) { return std::ranges::count(chosen, way.name) == 0; });
    return ways;
}

/// Notes a play as a course.
struct Surveyor : Watcher {
    Course course;

    void after_command(const Play& play, const Command& command, Refusal /*refusal*/) override {
        course.commands.push_back({play.tick(), command});
    }
    Tick on_tick(const Play& play) override {
        const World& world = play.world();
        const std::size_t entities =
            world.enemies.size() + world.towers.all().size() + world.bullets.size() + world.drops.size();
        course.most_entities = std::max(course.most_entities, static_cast<std::int64_t>(entities));
        course.trail.hashes.push_back(hash_of(world).whole());
        if (play.tick() % kSecond == Tick{}) restart_timeout();
        return play.tick() + kOneTick;
    }
};

/// Even this play is a worker's, so that the ways all start from a process that has played nothing.
Result<Attempt> play_first(Pool& pool, const Plan& plan, bool judges_expectations, Course& course) {
    const auto work = [&] {
        WatchedPlayback playback(plan, WatchedPlayback::Pass::scouting);
        Surveyor surveyor;
        playback.play().watch(surveyor);
        playback.play_to_end();
        std::optional<Departure> flaw;
        for (const Failure& failure : playback.failures()) {
            if (failure.status == Status::invariant ||
                (failure.status == Status::expectation && judges_expectations && !flaw))
                flaw = {failure.status, failure.tick, failure.message};
        }
        const Course& seen = surveyor.course;
        return pack(flaw, seen.commands, seen.trail.hashes, seen.most_entities, describe_failure(playback));
    };
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one(work));
    Attempt attempt{"invariants", "the ordinary play, which the others are held to"};
    std::string failure;
    if (attempt.survived(end))
        unpack(end.text, attempt.finding, course.commands, course.trail.hashes, course.most_entities,
               failure);
    if (!attempt.finding && !failure.empty())
        kPlayLog(log::Level::warning, "the play itself fails, which an audit does not judge: {}", failure);
    return attempt;
}

/// Plays the ordinary way again up to a finding, for the other half of its fields.
Result<> fetch_expected(Pool& pool, const Plan& plan, const Course& course, Attempt& attempt) {
    if (!attempt.finding || !attempt.finding->state) return {};
    const Tick tick = attempt.finding->tick.value_or(Tick{});
    const auto work = [&] {
        WatchedPlayback playback(plan, WatchedPlayback::Pass::scouting);
        Surveyor surveyor;
        playback.play().watch(surveyor);
        playback.advance_to(tick);
        return pack(state_of(playback.play().world()));
    };
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one(work));
    if (end.status != Status::passed) return {};
    unpack(end.text, attempt.expected.emplace());
    if (!course.trail.has(tick, hash_of(*attempt.expected).whole()))
        attempt.finding->message =
            "the ordinary play does not repeat itself, and its values are from another try";
    return {};
}

Result<> try_ways(Pool& pool, const Arguments& arguments, const Course& course, std::span<const Way> ways,
                  std::span<Attempt> attempts) {
    const std::string no_journal;
    const auto work = [&](std::size_t job) {
        Auditor auditor(course, restart_timeout);
        const CrashScope scope(no_journal, auditor.due());
        ways[job].play(auditor, arguments);
        return pack(auditor.detail, auditor.finding);
    };
    Progress progress(standard_error_screen(arguments), "ways", std::ssize(ways));
    return pool.run(ways.size(), work, [&](std::size_t job, const JobEnd& end) {
        if (attempts[job].survived(end)) unpack(end.text, attempts[job].detail, attempts[job].finding);
        progress.advance();
        return true;
    });
}

void write_attempt(json::Writer& out, const Game& game, const Attempt& attempt) {
    out.member("name", attempt.name);
    out.member("detail", attempt.status() == Status::skipped ? attempt.finding->message : attempt.detail);
    if (attempt.death) {
        write_death(out, *attempt.death);
        return;
    }
    out.member("status", to_string(attempt.status()));
    if (!attempt.has_failed()) {
        out.key("failure").null();
        return;
    }
    const Departure& finding = *attempt.finding;
    out.key("failure").object([&] {
        finding.tick ? out.member("tick", finding.tick->raw) : out.key("tick").null();
        out.member("message", finding.message);
        attempt.expected&& finding.state ? write_fields(out, game, *attempt.expected, game, *finding.state)
                                         : write_no_fields(out);
    });
}

Result<ExitCode> answer_audit(Invocation& call, const Course& course, std::span<const Attempt> attempts,
                              bool is_cut_short) {
    const auto is_passed = [](const Attempt& attempt) { return attempt.status() == Status::passed; };
    const bool has_failed = std::ranges::any_of(attempts, &Attempt::has_failed);
    if (!is_cut_short && !has_failed && std::ranges::none_of(attempts.subspan(1), is_passed))
        return Diagnostic{"nothing-to-compare", "no way could be tried: " + attempts.back().finding->message};
    const ExitCode verdict = has_failed ? ExitCode::check_failed : ExitCode::ok;
    return call.answer(is_cut_short ? ExitCode::interrupted : verdict, [&](json::Writer& out) {
        out.member("game", course.header.name);
        out.member("from", course.trail.start.raw);
        out.member("ticks", course.trail.hashes.size());
        out.member("commands", course.commands.size());
        out.key("ways").array([&] {
            for (const Attempt& attempt : attempts)
                out.object([&] { write_attempt(out, *course.header.game, attempt); });
        });
    });
}

Result<ExitCode> audit(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const std::vector<Way> ways, choose_ways(arguments));
    REDOUBT_TRY_ASSIGN(const PoolLimits limits, parse_limits(arguments));
    REDOUBT_TRY_ASSIGN(Plan plan, plan_play(call, kPlay));
    REDOUBT_TRY(call.reserve_outputs());
    plan.checks_invariants = true;

    Pool pool(limits);
    Course course{.header = plan.header, .trail = {plan.header.start_tick()}};
    REDOUBT_TRY_ASSIGN(const Attempt first, play_first(pool, plan, arguments.has(kExpect), course));
    std::vector attempts{first};
    for (const Way& way : ways) attempts.push_back({way.name});
    // A world that breaks the invariants is not safe to load or to draw.
    if (first.status() == Status::passed)
        REDOUBT_TRY(try_ways(pool, arguments, course, ways, std::span(attempts).subspan(1)));
    for (Attempt& attempt : attempts) REDOUBT_TRY(fetch_expected(pool, plan, course, attempt));
    return answer_audit(call, course, attempts, pool.is_interrupted());
}

}  // namespace

Subcommand audit_command() {
    return {"audit",
            "Try to make a play come out differently",
            "redoubt audit meadow --bot greedy",
            {{"Options", {kPlay, kWay, kJobs, kStall, kMemoryLimit}}, game_options(), override_options()},
            audit};
}

}  // namespace redoubt::cli
