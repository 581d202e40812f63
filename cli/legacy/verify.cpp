#include "cli/legacy/verify.hpp"

#include <fmt/format.h>

#include "cli/legacy/changes.hpp"
#include "cli/legacy/games.hpp"
#include "cli/legacy/plans.hpp"
#include "cli/legacy/play_result.hpp"
#include "cli/play_options.hpp"
#include "core/io/file.hpp"
#include "core/io/json_copy.hpp"
#include "core/io/json_lists.hpp"
#include "core/io/text.hpp"
#include "sim/legacy/recorder.hpp"

namespace redoubt::cli {
namespace {

bool asks_for_changes(const Arguments& arguments) { return !override_words(arguments).empty(); }

/// Otherwise the recorded hashes vouch for the outcome.
bool may_hide_outcome(const Arguments& arguments) {
    return asks_for_changes(arguments) || allows_truncation(arguments);
}

/// To update a replay is to accept its new outcome, unless the user says otherwise.
Changes::Outcomes treatment_of_outcomes(const Arguments& arguments, const RunSpec& spec, Updating updating) {
    if (arguments.has(kFailOn)) return Changes::Outcomes::require;
    if (spec.compares_hashes && !asks_for_changes(arguments)) return Changes::Outcomes::ignore;
    return updating == Updating::yes ? Changes::Outcomes::report : usual_treatment(arguments, spec);
}

Verified verdict_on(const std::string& path, const Playback& playback, const Changes& changes, bool updated) {
    std::vector<Failure> others = playback.failures();
    if (!others.empty()) others.erase(others.begin());
    return {playback.status(), json::object_text([&](json::Writer& out) {
                out.member("file", path);
                write_play_result(out, playback);
                write_other_failures(out, *playback.play().header().game, others);
                write_unless_empty(out, "ignored_keys", playback.play().header().ignored.all());
                out.member("start_tick", playback.play().header().start_tick().raw);
                out.member("checked", playback.checked());
                out.member("updated", updated);
                changes.write(out);
            })};
}

/// Whether what is left of a truncated recording can stand for the whole. The repro of a crash can crash
/// again, but a changed game has neither hashes nor an outcome to compare.
bool has_checks(const RunSpec& spec) {
    const Recording& recording = *spec.recording;
    if (recording.is_only_a_header()) return false;
    if (recording.crash_tick) return true;
    return spec.compares_hashes && (!recording.checkpoints.empty() || !spec.header.expectations.empty());
}

Result<RunSpec> plan_verification(Invocation& call, Recording recording) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(RunSpec spec, plan_replay(call, std::move(recording)));
    spec.checks_invariants = arguments.has(kInvariants);
    if (allows_truncation(arguments) && has_checks(spec)) spec.truncation = Truncation::is_the_end;
    return spec;
}

bool needs_update(const Playback& playback) {
    const RunSpec& spec = playback.spec();
    const Header& recorded = spec.recording->header;
    if (spec.recording->is_only_a_header()) return false;
    return playback.is_stale() || spec.header.expectations.size() > recorded.expectations.size() ||
           *spec.header.game != *recorded.game;
}

Result<Verified> update(const Arguments& arguments, const std::string& path, RunSpec spec) {
    forget_hashes(spec);
    spec.truncation = Truncation::is_the_end;
    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    std::string text = playback.play().journal();
    Recorder recorder([&](std::string_view lines) { text += lines; }, {.planned = spec.commands});
    for (const std::string_view line : spec.recording->foreign_lines) text.append(line) += '\n';
    Changes changes(spec, treatment_of_outcomes(arguments, spec, Updating::yes));
    playback.play().watch(recorder);
    playback.play().watch(changes);
    playback.play_to_end();

    // A failed expectation stays in the file and fails again, but nothing would be left of a flipped outcome.
    const bool is_written = !changes.failure();
    if (is_written) REDOUBT_TRY(write_file(path, text));
    return verdict_on(path, playback, changes, is_written);
}

}  // namespace

Result<> check_verify_options(const Arguments& arguments) {
    if (const std::optional<std::string> what = arguments.text(kFailOn); what && *what != kFailOn.value)
        return usage_error(fmt::format("--fail-on: expected 'outcome', not {}", quote(*what)));
    if (arguments.has(kBisect) && arguments.has(kUpdate))
        return usage_error("--bisect needs files that stay as they are, and --update rewrites them");
    if (!asks_for_changes(arguments))
        REDOUBT_TRY(arguments.refuse({kAllowChangedOutcome, kAllow}, "without an override"));
    if (!arguments.has(kUpdate) && !may_hide_outcome(arguments))
        REDOUBT_TRY(arguments.refuse({kFailOn}, "without --update, an override or --allow-truncated"));
    if (arguments.has(kFailOn))
        REDOUBT_TRY(arguments.refuse({kAllowChangedOutcome}, "with --fail-on outcome"));
    return check_rules(arguments);
}

// The repro of a crash is truncated, and on a good commit that is all that is wrong with it.
bool allows_truncation(const Arguments& arguments) {
    return arguments.has(kAllowTruncated) || arguments.has(kBisect);
}

std::vector<std::string> verdict_words(const Arguments& arguments) {
    std::vector<Option> options = verify_options().options;
    std::erase_if(options, [&](const Option& option) {
        return option.names == kUpdate.names ||
               (option.names == kFailOn.names && !may_hide_outcome(arguments));
    });
    std::vector<std::string> words;
    arguments.spell(options, words);
    arguments.spell(override_options().options, words);
    return words;
}

Result<Verified> verify(Invocation& call, const std::string& path, Recording recording,
                        WatchedPlayback::Pass pass, Updating updating) {
    const Arguments& arguments = call.arguments();
    if (recording.header.is_saved_game && updating == Updating::yes)
        return Diagnostic{"usage", "--update rewrites replays, and this is a saved game", {path}};
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_verification(call, std::move(recording)));
    WatchedPlayback playback(spec, pass);
    Changes changes(spec, treatment_of_outcomes(arguments, spec, updating));
    playback.play().watch(changes);
    playback.play_to_end();
    if (updating == Updating::yes && needs_update(playback)) return update(arguments, path, spec);
    return verdict_on(path, playback, changes, false);
}

Result<std::string> failures_before(Invocation& call, const std::string& path, Tick tick) {
    REDOUBT_TRY_ASSIGN(Recording recording, open_recording(call, path));
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_verification(call, std::move(recording)));
    WatchedPlayback playback(spec, WatchedPlayback::Pass::scouting);
    if (tick > spec.header.start_tick()) playback.advance_to(tick - kOneTick);
    return json::object_text(
        [&](json::Writer& out) { write_other_failures(out, *spec.header.game, playback.play().failures()); });
}

Status status_of_unread(const Diagnostic& error) {
    return error.code == kUnsupportedCode ? Status::unsupported : Status::unreadable;
}

void write_unplayed(json::Writer& out, const std::string& path, Status status, std::string_view message) {
    out.member("file", path);
    out.member("status", to_string(status));
    out.key("failure").object([&] {
        out.key("tick").null();
        out.member("message", message);
    });
}

}  // namespace redoubt::cli
