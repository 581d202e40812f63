#include "cli/fuzz/campaign.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "cli/clock.hpp"
#include "cli/progress.hpp"
#include "core/io/text.hpp"
#include "report/result.hpp"

namespace redoubt::cli {
namespace {

/// The same cause in the same game gets the same name, so that a later campaign does not save it again.
std::string file_for(const std::string& folder, const Header& header, const Symptom& symptom) {
    const std::string id = to_hex(hash_input(0, {}, header.name + symptom.cause)).substr(0, 8);
    return std::filesystem::path(folder) / fmt::format("{}-{}.replay", to_string(symptom.status), id);
}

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
    const report::Parsed result = report::Parsed::ours(symptom.result);
    ++runs;
    ticks += (symptom.tick - start).raw;
    commands += result.root()["commands"].integer();
    refused += result.root()["refused"].integer();
    if (symptom.status == Status::passed) return;
    FuzzFinding& finding = findings.try_emplace(symptom.cause, FuzzFinding{run, symptom}).first->second;
    ++finding.count;
    if (run < finding.first_run) finding = {run, std::move(symptom), finding.count};
}

Result<Harvest> play_games(const Arguments& arguments, Pool& pool, const Fuzzer& fuzzer,
                           const Campaign& campaign) {
    constexpr std::int64_t kRunsInRound = 4096;
    const Trial trial = own_trial({.invariants = true});
    const Repro sample = fuzzer.make(campaign.first_seed);
    const std::int64_t began_us = steady_us();
    const auto elapsed_ms = [&] { return (steady_us() - began_us) / 1000; };
    const auto is_late = [&] { return campaign.time_ms && elapsed_ms() >= *campaign.time_ms; };
    const bool counts_games = !campaign.time_ms;
    Progress progress(standard_error_screen(arguments), counts_games ? "games" : "seconds",
                      counts_games ? campaign.runs : *campaign.time_ms / 1000 + 1);

    Harvest harvest;
    std::int64_t shown_seconds = 0;
    for (std::int64_t first = 0;
         first < campaign.runs && (first == 0 || !is_late()) && !pool.is_interrupted();
         first += kRunsInRound) {
        const auto work = [&](std::size_t job) {
            // Games that have begun are left to finish, since one of them may be the hang.
            return is_late() && first + job > 0 ? "" : trial(fuzzer.make(campaign.first_seed + first + job));
        };
        REDOUBT_TRY(pool.run(
            std::min(kRunsInRound, campaign.runs - first), work, [&](std::size_t job, const JobEnd& end) {
                if (!end.text.empty())
                    harvest.add(first + static_cast<std::int64_t>(job), Symptom::of(end, sample.stop),
                                sample.header.start_tick());
                const std::int64_t seconds = elapsed_ms() / 1000;
                progress.advance(counts_games ? 1 : seconds - std::exchange(shown_seconds, seconds));
                return true;
            }));
    }
    return harvest;
}

Result<> shrink_and_save(Invocation& call, Pool& pool, const std::string& folder, Repro repro,
                         FuzzFinding& finding) {
    finding.file = file_for(folder, repro.header, finding.symptom);
    Shrinker shrinker(pool, own_trial({.invariants = finding.symptom.status == Status::invariant}));
    REDOUBT_TRY_ASSIGN(const Failing shrunk, shrinker.shrink({std::move(repro), finding.symptom}));
    finding.shrunk = shrunk;
    std::error_code ignored;
    finding.is_new = !std::filesystem::exists(finding.file, ignored);
    if (!finding.is_new) return {};
    REDOUBT_TRY_ASSIGN(const std::string text, shrinker.replay_of(shrunk));
    return call.write_output(finding.file, text);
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
