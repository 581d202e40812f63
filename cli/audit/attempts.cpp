#include "cli/audit/attempts.hpp"

#include <algorithm>

#include "cli/audit/parcel.hpp"
#include "cli/diff/sides.hpp"
#include "cli/job_report.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "cli/log_options.hpp"
#include "sim/legacy/state_hash.hpp"
#include "sim/tools/logs.hpp"
#include "sim/tools/progress.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {
namespace {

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

}  // namespace

bool Attempt::survived(const JobEnd& end) {
    finding.reset();
    if (status_of(end) == Status::passed) return true;
    finding = {status_of(end), end.tick, end.text};
    if (status_of(end) != Status::skipped) death = end;
    return false;
}

Result<Attempt> play_first(Pool& pool, const RunSpec& spec, bool judges_expectations, Course& course) {
    const auto work = [&] {
        WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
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

Result<> fetch_expected(Pool& pool, const RunSpec& spec, const Course& course, Attempt& attempt) {
    if (!attempt.finding || !attempt.finding->state) return {};
    const Tick tick = attempt.finding->tick.value_or(Tick{});
    const auto work = [&] {
        WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
        Surveyor surveyor;
        playback.play().watch(surveyor);
        playback.advance_to(tick);
        return pack(state_of(playback.play().world()));
    };
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one(work));
    if (status_of(end) != Status::passed) return {};
    unpack(end.text, attempt.expected.emplace());
    if (!course.trail.has(tick, hash_of(*attempt.expected).whole()))
        attempt.finding->message =
            "the ordinary play does not repeat itself, and its values are from another try";
    return {};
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
        if (attempt.expected && finding.state)
            write_fields(out, game, *attempt.expected, game, *finding.state);
        else
            write_no_fields(out);
    });
}

}  // namespace redoubt::cli
