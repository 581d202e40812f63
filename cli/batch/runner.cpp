#include "cli/batch/runner.hpp"

#include <algorithm>

#include "cli/batch/evidence.hpp"
#include "cli/batch/options.hpp"
#include "cli/job_report.hpp"
#include "cli/legacy/games.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/verify.hpp"
#include "cli/log_options.hpp"
#include "core/io/json_copy.hpp"
#include "core/io/shell.hpp"
#include "core/process/clock.hpp"
#include "report/batch/cause.hpp"
#include "sim/tools/progress.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {
namespace {

/// What a worker makes of a file. One that the overrides or expectations do not fit is skipped.
std::string verify_file(Invocation& call, const BatchSettings& settings, const std::string& path) {
    const auto unplayed = [&](Status status, const Diagnostic& error) {
        return json::object_text([&](json::Writer& out) {
            write_unplayed(out, path, status, error.message);
            out.key("error").object([&] { write_diagnostic(out, error); });
        });
    };
    Result<Recording> recording = open_recording(call, path);
    if (!recording) return unplayed(status_of_unread(recording.error()), recording.error());
    const auto pass =
        call.arguments().has(kVerbose) ? WatchedPlayback::Pass::logged : WatchedPlayback::Pass::scouting;
    // The file of an open bug is its only evidence, and fresh hashes would erase that.
    const bool is_open_bug =
        settings.known.lists(path) || (settings.to_save && settings.to_save->lists(path));
    const Result<Verified> verdict = verify(call, path, *std::move(recording), pass,
                                            Updating{call.arguments().has(kUpdate) && !is_open_bug});
    return verdict ? verdict->result : unplayed(Status::skipped, verdict.error());
}

/// Applies the overrides to one replay with the log on. Every other would only repeat its warnings.
Result<> show_override_warnings(Invocation& call, Pool& pool, const std::string& path) {
    const bool hides_logs = std::exchange(pool.limits.hides_logs, false);
    REDOUBT_TRY(pool.run_one([&] {
        if (Result<Recording> recording = open_recording(call, path))
            std::ignore = plan_replay(call, *std::move(recording));
        return std::string();
    }));
    pool.limits.hides_logs = hides_logs;
    return {};
}

std::string result_of_death(const std::string& path, const JobEnd& end) {
    return json::object_text([&](json::Writer& out) {
        out.member("file", path);
        write_death(out, end);
    });
}

/// Writes a replay's result with its failures in another order.
void write_with_failures(json::Writer& out, report::Node result, std::span<const report::Node> failures) {
    result.for_each_member([&](report::Node name, report::Node value) {
        const std::string_view key = name.raw();
        out.key(key);
        if (failures.empty() || (key != "status" && key != "failure" && key != "other_failures")) {
            value.write(out);
        } else if (key != "other_failures") {
            failures.front()[key].write(out);
        } else {
            out.array([&] {
                for (const report::Node other : failures.subspan(1)) {
                    out.object([&] {
                        other["status"].write(out.key("status"));
                        other["failure"].write(out.key("failure"));
                    });
                }
            });
        }
    });
}

/// Makes the rows of a batch as its jobs end.
class Tabulator {
public:
    Tabulator(const Arguments& arguments, const Corpus& corpus, const BatchSettings& settings)
        : arguments_(arguments),
          corpus_(corpus),
          settings_(settings),
          chosen_(entries_of(corpus, settings.shard.value_or(report::Shard{}))),
          batch_{.corpus_id = corpus.id,
                 .corpus_size = std::ssize(corpus.entries),
                 .shard = settings.shard,
                 .setup = settings.setup,
                 .options = verdict_words(arguments),
                 .overrides = override_words(arguments),
                 .jobs = settings.limits.workers,
                 .rows = std::vector<report::BatchRow>(chosen_.size())} {}

    std::size_t jobs() const { return chosen_.size(); }
    const Corpus::Entry& entry(std::size_t job) const { return corpus_.entries[chosen_[job]]; }

    report::Batch finish() && {
        for (std::size_t job = 0; job < jobs(); ++job) {
            if (!batch_.rows[job].result.empty()) continue;
            keep(job, {JobStatus::skipped, "the batch was interrupted before it finished"});
            batch_.interrupted = true;
        }
        return std::move(batch_);
    }

    /// `more` is a JSON object with further members of the job's result.
    void keep(std::size_t job, const JobEnd& end, std::string_view more = {}) {
        const std::string& path = entry(job).path;
        std::string text = status_of(end) == Status::passed ? end.text : result_of_death(path, end);
        if (!more.empty()) json::append_members(text, more);
        const report::StoredResult parsed = report::StoredResult::ours(std::move(text));
        const report::Node result = parsed.root();
        const KnownFailures::Outcome outcome = outcome_of(path, result, arguments_);
        const std::vector<std::size_t> fresh = settings_.known.new_failures(outcome);
        std::vector<report::Node> failures = report::failures_of(result);
        const bool is_known = !failures.empty() && fresh.empty();
        // A known failure must not hide a new one in the same replay, so that one comes to the front.
        if (!fresh.empty()) {
            const auto first = failures.begin() + static_cast<std::ptrdiff_t>(fresh.front());
            std::rotate(failures.begin(), first, first + 1);
        }

        const auto write = [&](json::Writer& out) {
            write_with_failures(out, result, failures);
            out.member("index", chosen_[job]);
            out.member("length", entry(job).ticks);
            out.member("known", is_known);
            out.member("fixed", settings_.known.is_fixed(outcome));
            if (failures.empty()) return;
            out.member("cause", report::cause_of(failures.front()));
            out.member("place", report::place_of(failures.front()));
            out.member("rerun", rerun_command(path, end));
        };
        batch_.rows[job] = {json::object_text(write), end.seconds};
        batch_.rows[job].result.shrink_to_fit();
    }

private:
    std::string rerun_command(const std::string& path, const JobEnd& end) const {
        std::vector<std::string> words = rerun_words(path, status_of(end), !end.stack.empty(), arguments_);
        words.insert(words.end(), batch_.options.begin(), batch_.options.end());
        return shell_line(words);
    }

    const Arguments& arguments_;
    const Corpus& corpus_;
    const BatchSettings& settings_;
    std::vector<std::size_t> chosen_;
    report::Batch batch_;
};

/// A worker that dies takes what it had found with it. So that a known crash hides none of that, each such
/// replay is played again up to the tick before.
Result<> add_failures_before_deaths(Invocation& call, Pool& pool, Tabulator& table,
                                    const std::vector<std::pair<std::size_t, JobEnd>>& deaths) {
    const auto work = [&](std::size_t i) {
        const auto& [job, death] = deaths[i];
        const Result<std::string> failures = failures_before(call, table.entry(job).path, *death.tick);
        return failures ? *failures : "";
    };
    return pool.run(deaths.size(), work, [&](std::size_t i, const JobEnd& end) {
        if (status_of(end) == Status::passed) table.keep(deaths[i].first, deaths[i].second, end.text);
        return true;
    });
}

}  // namespace

KnownFailures::Outcome outcome_of(const std::string& path, report::Node result, const Arguments& arguments) {
    KnownFailures::Outcome outcome{path};
    for (const report::Node failure : report::failures_of(result))
        outcome.failures.push_back(KnownCause::of(failure));
    const bool is_recorded_game = result["changed"].size() == 0;
    const bool shows_truncation = result["outcome"] && !allows_truncation(arguments);
    const bool is_whole_play = is_recorded_game && shows_truncation &&
                               std::ranges::count(outcome.failures, "truncated", &KnownCause::status) == 0;
    const auto check = [&](Status status, bool is_made) {
        if (!is_made) outcome.unchecked.push_back(to_string(status));
    };
    check(Status::desync, is_whole_play);
    check(Status::expectation, is_whole_play);
    check(Status::invariant, is_whole_play && arguments.has(kInvariants));
    check(Status::truncated, shows_truncation);
    for (const Status fatal : {Status::crash, Status::timeout, Status::out_of_memory})
        check(fatal, is_recorded_game && report::was_played(result));
    return outcome;
}

Result<report::Batch> run_batch(Invocation& call, const Corpus& corpus, const BatchSettings& settings) {
    const std::int64_t start_us = steady_us();
    Pool pool(settings.limits);
    Tabulator table(call.arguments(), corpus, settings);
    if (has_overrides(call.arguments()))
        REDOUBT_TRY(show_override_warnings(call, pool, corpus.entries.front().path));
    const auto work = [&](std::size_t job) { return verify_file(call, settings, table.entry(job).path); };
    Progress progress(call.context().progress, "replays", static_cast<std::int64_t>(table.jobs()));
    std::vector<std::pair<std::size_t, JobEnd>> deaths;
    REDOUBT_TRY(pool.run(table.jobs(), work, [&](std::size_t job, const JobEnd& end) {
        table.keep(job, end);
        if (end.tick && (settings.to_save || settings.known.lists(table.entry(job).path)))
            deaths.emplace_back(job, end);
        progress.advance();
        return true;
    }));
    progress.erase();
    REDOUBT_TRY(add_failures_before_deaths(call, pool, table, deaths));

    report::Batch batch = std::move(table).finish();
    if (settings.wants_evidence && !batch.interrupted)
        REDOUBT_TRY(add_evidence(call, corpus, settings.max_pictures, pool, batch.rows));
    batch.interrupted = batch.interrupted || pool.is_interrupted();
    batch.seconds = static_cast<double>(steady_us() - start_us) / 1e6;
    return batch;
}

report::Batch unplayed_batch(const Arguments& arguments, const Corpus& corpus) {
    const BatchSettings settings;
    return Tabulator(arguments, corpus, settings).finish();
}

}  // namespace redoubt::cli
