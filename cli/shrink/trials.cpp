#include "cli/shrink/trials.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "cli/job_report.hpp"
#include "cli/legacy/watched_playback.hpp"
#include "core/io/file.hpp"
#include "core/io/json_copy.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/process.hpp"
#include "report/batch/cause.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {
namespace {

void write_failure(json::Writer& out, Status status, Tick tick, std::string_view message) {
    out.member("status", to_string(status));
    out.key("failure").object([&] {
        out.member("tick", tick.raw);
        out.member("message", message);
    });
}

std::string skipped(std::string_view reason) {
    return json::object_text([&](json::Writer& out) { write_failure(out, Status::skipped, {}, reason); });
}

/// Records a play as this worker's file in a folder, and returns its path.
Result<std::string> record_in(const std::string& folder, const Repro& repro) {
    const std::string path = fmt::format("{}/{}.replay", folder, getpid());
    REDOUBT_TRY(write_file(path, record(repro)));
    return path;
}

/// Runs a program whose crashes are saved in `folder`, since hundreds may come.
Result<ProcessEnd> run_in_worker(const std::string& folder, std::span<const std::string> words) {
    setenv("REDOUBT_CRASH_DIR", folder.c_str(), /*replace=*/1);
    return run_process(words, {.joins_our_group = true});
}

/// A broken invariant is a bug whatever was expected, so it goes before any other failure.
std::optional<Failure> gravest_failure(const Play& play) {
    for (const Failure& failure : play.failures()) {
        if (failure.status == Status::invariant) return failure;
    }
    return play.failure();
}

bool is_settled(const Play& play, OwnChecks checks) {
    const std::optional<Failure> failure = gravest_failure(play);
    return failure && (checks.invariants ? failure->status == Status::invariant : checks.stops_at_failure);
}

/// What is wrong at the end of a game would be wrong, for no reason of interest, in one that is cut short.
bool depends_on_the_end(const Repro& repro, const Failure& failure) {
    return std::ranges::any_of(repro.header.expectations, [&](const Expectation& one) {
        return one.when == Expectation::When::end ||
               (one.when == Expectation::When::at_tick && one.tick > failure.tick);
    });
}

Status status_named(std::string_view name) {
    auto status = Status::passed;
    while (status != Status::skipped && to_string(status) != name)
        status = static_cast<Status>(static_cast<int>(status) + 1);
    return status;
}

}  // namespace

std::string command_for(std::string command, const std::string& path) {
    const std::string word = shell_word(as_operand(path));
    if (command.find("{}") == std::string::npos) return command + ' ' + word;
    for (std::size_t at = command.find("{}"); at != std::string::npos;
         at = command.find("{}", at + word.size()))
        command.replace(at, 2, word);
    return command;
}

Trial own_trial(OwnChecks checks) {
    return [checks](const Repro& repro) {
        RunSpec spec = repro.spec();
        spec.checks_invariants = checks.invariants;
        WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
        const Play& play = playback.play();
        while (!play.is_finished() && !is_settled(play, checks)) {
            restart_timeout();
            playback.advance_to(play.tick() + kSecond);
        }
        return json::object_text([&](json::Writer& out) {
            out.member("tick", play.tick().raw);
            out.member("commands", play.commands_given());
            out.member("refused", play.ledger().refused);
            const std::optional<Failure> failure = gravest_failure(play);
            failure ? write_failure(out, failure->status, failure->tick, failure->message)
                    : out.member("status", to_string(Status::passed));
            if (failure && failure->status == Status::expectation && play.is_finished() &&
                depends_on_the_end(repro, *failure))
                out.member("mark", to_string(play.world().globals.outcome));
        });
    };
}

Trial trial_against(std::string program, std::string folder) {
    return [program = std::move(program), folder = std::move(folder)](Repro repro) {
        repro.header.checkpoint_every = kOneTick;
        repro.header.snapshot_every = {};
        repro.header.expectations.clear();
        const Result<std::string> path = record_in(folder, repro);
        if (!path) return skipped(to_string(path.error()));
        const Result<ProcessEnd> ran =
            run_in_worker(folder, std::vector<std::string>{program, "replay", *path, "--json", "-q"});
        if (!ran) return skipped(to_string(ran.error()));
        const Result<report::StoredResult> result = report::StoredResult::of(program, ran->out);
        if (!result || !result->root()["status"])
            return skipped(fmt::format("{} gave no result of 'replay --json'", quote(program)));
        const report::Node root = result->root();
        const report::Node failure = root["failure"];
        if (root["status"].text() != "desync")
            return json::object_text([&](json::Writer& out) { root.write_members(out); });
        return json::object_text([&](json::Writer& out) {
            write_failure(out, Status::desync, {failure["tick"].integer()},
                          fmt::format("the two builds differ, first in {}", report::place_of(root)));
        });
    };
}

Trial users_trial(std::string command, std::string folder) {
    return [command = std::move(command), folder = std::move(folder)](const Repro& repro) {
        const Result<std::string> path = record_in(folder, repro);
        if (!path) return skipped(to_string(path.error()));
        const Result<ProcessEnd> ran =
            run_in_worker(folder, std::vector<std::string>{"sh", "-c", command_for(command, *path)});
        if (!ran) return skipped(to_string(ran.error()));
        return json::object_text([&](json::Writer& out) {
            write_failure(out, Status::expectation, repro.stop,
                          fmt::format("{}{}", Symptom::kTestMessage, ran->exit_code));
            out.member("mark", std::to_string(ran->exit_code));
            out.member("said", trim(ran->err).substr(0, trim(ran->err).find('\n')));
        });
    };
}

Symptom Symptom::of(const JobEnd& end, Tick stop) {
    const std::string text = status_of(end) == Status::passed
                                 ? end.text
                                 : json::object_text([&](json::Writer& out) { write_death(out, end); });
    const report::StoredResult parsed = report::StoredResult::ours(text);
    const report::Node result = parsed.root();
    const report::Node tick = result["failure"] ? result["failure"]["tick"] : result["tick"];
    return {status_named(result["status"].text()),
            tick ? Tick{tick.integer()} : stop,
            result["failure"]["message"].text(),
            report::cause_of(result),
            result["mark"].text(),
            text};
}

void Symptom::write(json::Writer& out) const {
    out.member("status", to_string(status));
    out.member("cause", cause);
    report::StoredResult::ours(result).root()["failure"].write(out.key("failure"));
}

std::string Symptom::rerun_command(const std::string& path, const Arguments& arguments) const {
    const bool has_stack = static_cast<bool>(report::StoredResult::ours(result).root()["failure"]["stack"]);
    std::vector<std::string> words = rerun_words(path, status, has_stack, arguments);
    if (status == Status::invariant) words.emplace_back("--invariants");
    return shell_line(words);
}

Result<Symptom> try_once(Pool& pool, const Trial& trial, const Repro& repro) {
    REDOUBT_TRY_ASSIGN(const JobEnd end, pool.run_one([&] { return trial(repro); }));
    return Symptom::of(end, repro.stop);
}

}  // namespace redoubt::cli
