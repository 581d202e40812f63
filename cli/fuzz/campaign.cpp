#include "cli/fuzz/campaign.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/process/clock.hpp"
#include "report/result.hpp"
#include "sim/tools/progress.hpp"
#include "sim/tools/verdict.hpp"

namespace redoubt::cli {
namespace {

/// Plays a campaign, and breaks off to save or shrink a finding whenever one is ready for that.
class CampaignRunner {
public:
    CampaignRunner(Invocation& call, Pool& pool, const Fuzzer& fuzzer, const Campaign& campaign)
        : call_(call),
          pool_(pool),
          fuzzer_(fuzzer),
          campaign_(campaign),
          progress_(call.context().progress, campaign.time_ms ? "seconds" : "games",
                    campaign.time_ms ? *campaign.time_ms / 1000 + 1 : campaign.runs) {}

    Result<Harvest> run() && {
        while (!pool_.is_interrupted() && (!waiting_.empty() || add_round())) {
            REDOUBT_TRY(play_waiting());
            REDOUBT_TRY(save_and_shrink());
        }
        waiting_.clear();
        REDOUBT_TRY(save_and_shrink());
        return std::move(harvest_);
    }

private:
    Repro game(std::int64_t run) const { return fuzzer_.make(campaign_.first_seed + run); }
    std::int64_t elapsed_ms() const { return (steady_us() - began_us_) / 1000; }
    bool is_late(std::int64_t run) const {
        return run > 0 && campaign_.time_ms && elapsed_ms() >= *campaign_.time_ms;
    }

    bool add_round() {
        constexpr std::size_t kRunsInRound = 4096;
        while (waiting_.size() < kRunsInRound && next_run_ < campaign_.runs && !is_late(next_run_))
            waiting_.insert(waiting_.end(), next_run_++);
        return !waiting_.empty();
    }

    /// The first game of a cause is the one to shrink, so that the result does not depend on the workers.
    bool is_ready_to_shrink(const FuzzFinding& finding) const {
        return !finding.shrunk && (waiting_.empty() || finding.first_run < *waiting_.begin());
    }

    bool has_work_on_findings() const {
        return std::ranges::any_of(harvest_.findings, [&](const auto& by_cause) {
            return by_cause.second.file.empty() || is_ready_to_shrink(by_cause.second);
        });
    }

    /// The games that are broken off stay waiting.
    Result<> play_waiting() {
        const std::vector runs(waiting_.begin(), waiting_.end());
        const Trial trial = own_trial({.invariants = true});
        const Repro sample = game(0);
        // Games that have begun are left to finish, since one of them may be the hang.
        const auto work = [&](std::size_t job) { return is_late(runs[job]) ? "" : trial(game(runs[job])); };
        return pool_.run(runs.size(), work, [&](std::size_t job, const JobEnd& end) {
            waiting_.erase(runs[job]);
            if (!end.text.empty())
                harvest_.add(runs[job], Symptom::of(end, sample.stop), sample.header.start_tick());
            const std::int64_t seconds = elapsed_ms() / 1000;
            progress_.advance(campaign_.time_ms ? seconds - std::exchange(shown_seconds_, seconds) : 1);
            return !has_work_on_findings();
        });
    }

    /// The time that this takes does not count as the campaign's.
    Result<> save_and_shrink() {
        const std::int64_t paused_us = steady_us();
        for (auto& [cause, finding] : harvest_.findings) {
            if (finding.file.empty())
                REDOUBT_TRY(save_finding(call_, pool_, campaign_.folder, game(finding.first_run), finding));
        }
        for (auto& [cause, finding] : harvest_.findings) {
            if (is_ready_to_shrink(finding))
                REDOUBT_TRY(shrink_finding(pool_, game(finding.first_run), finding));
        }
        began_us_ += steady_us() - paused_us;
        return {};
    }

    Invocation& call_;
    Pool& pool_;
    const Fuzzer& fuzzer_;
    const Campaign& campaign_;
    Progress progress_;
    Harvest harvest_;
    std::set<std::int64_t> waiting_;  ///< The runs of this round that have not ended.
    std::int64_t next_run_ = 0;
    std::int64_t began_us_ = steady_us();
    std::int64_t shown_seconds_ = 0;
};

void write_finding(json::Writer& out, const Arguments& arguments, const FuzzFinding& finding,
                   std::uint64_t first_seed) {
    if (!finding.shrunk) return;
    const Failing& shrunk = *finding.shrunk;
    out.object([&] {
        out.member("file", finding.file);
        out.member("new", finding.is_new);
        out.member("count", finding.count);
        out.member("seed", std::to_string(first_seed + finding.first_run));
        shrunk.symptom.write(out);
        write_size(out, shrunk.repro);
        write_script(out.key("script"), shrunk.repro);
        out.member("rerun", shrunk.symptom.rerun_command(finding.file, arguments));
    });
}

}  // namespace

void Harvest::add(std::int64_t run, Symptom symptom, Tick start) {
    const report::StoredResult result = report::StoredResult::ours(symptom.result);
    ++runs;
    ticks += (symptom.tick - start).raw;
    commands += result.root()["commands"].integer();
    refused += result.root()["refused"].integer();
    if (symptom.status == Status::passed) return;
    FuzzFinding& finding = findings.try_emplace(symptom.cause, FuzzFinding{run, symptom}).first->second;
    ++finding.count;
    if (run >= finding.first_run) return;
    finding.first_run = run;
    finding.symptom = std::move(symptom);
}

Result<Harvest> play_games(Invocation& call, Pool& pool, const Fuzzer& fuzzer, const Campaign& campaign) {
    return CampaignRunner(call, pool, fuzzer, campaign).run();
}

void write_harvest(json::Writer& out, const Arguments& arguments, const Harvest& harvest,
                   std::uint64_t first_seed) {
    out.member("seed", std::to_string(first_seed));
    out.member("runs", harvest.runs);
    out.member("ticks", harvest.ticks);
    out.member("commands", harvest.commands);
    out.member("refused", harvest.refused);
    out.key("findings").array([&] {
        for (const auto& by_cause : harvest.findings)
            write_finding(out, arguments, by_cause.second, first_seed);
    });
}

}  // namespace redoubt::cli
