#include "cli/fuzz/finding.hpp"

#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "core/io/file.hpp"

namespace redoubt::cli {
namespace {

Trial trial_for(const Symptom& symptom) {
    return own_trial({.invariants = symptom.status == Status::invariant});
}

/// The same cause in the same game gets the same names, so that a later campaign does not save it again.
std::string file_for(const std::string& folder, const Header& header, const Symptom& symptom, int number) {
    const std::string id = to_hex(hash_input(0, {}, header.name + symptom.cause)).substr(0, 8);
    const std::string suffix = number > 1 ? fmt::format("-{}", number) : "";
    return std::filesystem::path(folder) /
           fmt::format("{}-{}{}.replay", to_string(symptom.status), id, suffix);
}

Result<bool> still_shows(Pool& pool, const std::string& path, const Symptom& symptom) {
    const Result<Recording> earlier = read_recording(path);
    if (!earlier) return false;
    const Repro repro{earlier->header, earlier->commands, earlier->last_tick};
    REDOUBT_TRY_ASSIGN(const Symptom now, try_once(pool, trial_for(symptom), repro));
    return now.cause == symptom.cause;
}

}  // namespace

Result<> save_finding(Invocation& call, Pool& pool, const std::string& folder, Repro game,
                      FuzzFinding& finding) {
    // A file that no longer fails is a regression test by now, so it stays.
    for (int number = 1;; ++number) {
        finding.file = file_for(folder, game.header, finding.symptom, number);
        std::error_code ignored;
        if (!std::filesystem::exists(finding.file, ignored)) break;
        REDOUBT_TRY_ASSIGN(const bool is_saved, still_shows(pool, finding.file, finding.symptom));
        finding.is_new = !is_saved;
        if (is_saved) return {};
    }
    game.end_at(finding.symptom.tick);
    Shrinker shrinker(pool, trial_for(finding.symptom));
    REDOUBT_TRY_ASSIGN(const std::string text, shrinker.replay_of({std::move(game), finding.symptom}));
    return call.files().write(finding.file, text);
}

Result<> shrink_finding(Pool& pool, Repro game, FuzzFinding& finding) {
    Shrinker shrinker(pool, trial_for(finding.symptom));
    REDOUBT_TRY_ASSIGN(const Failing shrunk, shrinker.shrink({std::move(game), finding.symptom}));
    finding.shrunk = shrunk;
    if (!finding.is_new) return {};
    REDOUBT_TRY_ASSIGN(const std::string text, shrinker.replay_of(shrunk));
    return write_file(finding.file, text);
}

}  // namespace redoubt::cli
