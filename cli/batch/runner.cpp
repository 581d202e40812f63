#include "cli/batch/runner.hpp"

#include <algorithm>

#include "cli/batch/evidence.hpp"
#include "cli/batch/options.hpp"
#include "cli/clock.hpp"
#include "cli/games.hpp"
#include "cli/log_options.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/pool/report.hpp"
#include "cli/progress.hpp"
#include "cli/verify.hpp"
#include "core/io/json_copy.hpp"
#include "core/io/shell.hpp"
#include "report/batch/cause.hpp"

namespace redoubt::cli {
namespace {

/// What a worker makes of a file. One that the overrides or expectations do not fit is skipped.
std::string verify_file(Invocation& call, const std::string& path) {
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
    const Result<Verdict> verdict = verify(call, path, *std::move(recording), pass);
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

/// The words that can change a verdict, for the command that runs one replay again.
std::vector<std::string> verdict_options(const Arguments& arguments) {
    std::vector<Option> options = verify_options().options;
    std::erase_if(options, [](const Option& option) { return option.names == kUpdate.names; });
    std::vector<std::string> words;
    arguments.spell(options, words);
    arguments.spell(override_options().options, words);
    return words;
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
                 .options = verdict_options(arguments),
                 .jobs = settings.limits.workers,
                 .rows = std::vector<report::BatchRow>(chosen_.size())} {}

    std::size_t jobs() const { return chosen_.size(); }
    const Corpus::Entry& entry(std::size_t job) const { return corpus_.entries[chosen_[job]]; }

    report::Batch finish() && {
        for (std::size_t job = 0; job < jobs(); ++job) {
            if (!batch_.rows[job].result.empty()) continue;
            keep(job, {Status::skipped, "the batch was interrupted before it finished"});
            batch_.interrupted = true;
        }
        return std::move(batch_);
    }

    void keep(std::size_t job, const JobEnd& end) {
        const std::string& path = entry(job).path;
        const report::Parsed parsed =
            report::Parsed::ours(end.status == Status::passed ? end.text : result_of_death(path, end));
        const report::Node result = parsed.root();
        std::vector<report::Node> failures = report::failures_of(result);
        // A known failure must not hide a new one later in the same replay, so that one comes to the front.
        const auto fresh = std::ranges::find_if(failures, [&](report::Node one) {
            return !settings_.known.excuses(path, report::cause_of(one));
        });
        const bool is_known = !failures.empty() && fresh == failures.end();
        if (fresh != failures.end()) std::rotate(failures.begin(), fresh, fresh + 1);

        const auto write = [&](json::Writer& out) {
            write_with_failures(out, result, failures);
            out.member("index", chosen_[job]);
            out.member("length", entry(job).ticks);
            out.member("known", is_known);
            out.member("fixed", failures.empty() && settings_.known.lists(path));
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
        std::vector<std::string> words = rerun_words(path, end.status, !end.stack.empty(), arguments_);
        words.insert(words.end(), batch_.options.begin(), batch_.options.end());
        return shell_line(words);
    }

    const Arguments& arguments_;
    const Corpus& corpus_;
    const BatchSettings& settings_;
    std::vector<std::size_t> chosen_;
    report::Batch batch_;
};

}  // namespace

Result<report::Batch> run_batch(Invocation& call, const Corpus& corpus, const BatchSettings& settings) {
    const std::int64_t start_us = steady_us();
    Pool pool(settings.limits);
    Tabulator table(call.arguments(), corpus, settings);
    if (has_overrides(call.arguments()))
        REDOUBT_TRY(show_override_warnings(call, pool, corpus.entries.front().path));
    const auto work = [&](std::size_t job) { return verify_file(call, table.entry(job).path); };
    Progress progress(standard_error_screen(call.arguments()), "replays",
                      static_cast<std::int64_t>(table.jobs()));
    REDOUBT_TRY(pool.run(table.jobs(), work, [&](std::size_t job, const JobEnd& end) {
        table.keep(job, end);
        progress.advance();
        return true;
    }));
    progress.erase();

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
