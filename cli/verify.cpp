#include "cli/verify.hpp"

#include <fmt/format.h>

#include "cli/changes.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/play_result.hpp"
#include "core/io/file.hpp"
#include "core/io/json_copy.hpp"
#include "core/io/text.hpp"
#include "sim/replay/recorder.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kAllowTruncated{"--allow-truncated", "", "Let a recording with no end line pass"};
constexpr Option kInvariants{"--invariants", "", "Check the world's invariants at every tick"};
constexpr Option kFailOn{"--fail-on", "outcome",
                         "Fail if a changed game ends otherwise than the recording did"};

Verdict verdict_on(const std::string& path, const Playback& playback, const Changes& changes, bool updated) {
    return {playback.status(), json::object_text([&](json::Writer& out) {
                out.member("file", path);
                write_play_result(out, playback);
                write_other_failures(out, playback);
                out.member("start_tick", playback.play().header().start_tick().raw);
                out.member("checked", playback.checked());
                out.member("updated", updated);
                changes.write(out);
            })};
}

/// Whether the overrides came to the recorded game and rules, so that the recorded hashes may still be good.
bool changes_nothing(const Plan& plan) {
    const Header& recorded = plan.recording->header;
    return !plan.compares_hashes && recorded.rules == kRulesName && *recorded.game == *plan.header.game;
}

Result<Plan> plan_verification(Invocation& call, Recording recording) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(Plan plan, plan_replay(call, std::move(recording)));
    if (arguments.has(kUpdate) && changes_nothing(plan)) {
        Plan verifying = plan_to_verify(*plan.recording);
        verifying.header.expectations = std::move(plan.header.expectations);
        plan = std::move(verifying);
    }
    plan.checks_invariants = arguments.has(kInvariants);
    // The repro of a crash is truncated, and on a good commit that is all that is wrong with it.
    if (arguments.has(kAllowTruncated) || arguments.has(kBisect)) plan.truncation = Truncation::is_the_end;
    return plan;
}

Result<Verdict> update(const Arguments& arguments, const std::string& path, Plan plan) {
    forget_hashes(plan);
    plan.truncation = Truncation::is_the_end;
    WatchedPlayback playback(plan, WatchedPlayback::Pass::scouting);
    std::string text = playback.play().journal();
    Recorder recorder([&](std::string_view lines) { text += lines; }, {.planned = plan.commands});
    for (const std::string_view line : plan.recording->foreign_lines) text.append(line) += '\n';
    Changes changes(plan, arguments.has(kFailOn));
    playback.play().watch(recorder);
    playback.play().watch(changes);
    playback.play_to_end();

    // A failed expectation stays in the file and fails again, but nothing would be left of a flipped outcome.
    const bool is_written = !changes.failure();
    if (is_written) REDOUBT_TRY(write_file(path, text));
    return verdict_on(path, playback, changes, is_written);
}

}  // namespace

OptionGroup verify_options() {
    return {"Checks", {kExpect, kFailOn, kInvariants, kAllowTruncated, kUpdate, kBisect}};
}

Result<> check_verify_options(const Arguments& arguments) {
    if (const std::optional<std::string> what = arguments.text(kFailOn); what && *what != kFailOn.value)
        return usage_error(fmt::format("--fail-on: expected 'outcome', not {}", quote(*what)));
    if (arguments.has(kBisect) && arguments.has(kUpdate))
        return usage_error("--bisect needs files that stay as they are, and --update rewrites them");
    return check_rules(arguments);
}

Result<Verdict> verify(Invocation& call, const std::string& path, Recording recording,
                       WatchedPlayback::Pass pass) {
    const Arguments& arguments = call.arguments();
    if (recording.header.is_saved_game && arguments.has(kUpdate))
        return Diagnostic{"usage", "--update rewrites replays, and this is a saved game", {path}};
    REDOUBT_TRY_ASSIGN(const Plan plan, plan_verification(call, std::move(recording)));
    WatchedPlayback playback(plan, pass);
    Changes changes(plan, arguments.has(kFailOn));
    playback.play().watch(changes);
    playback.play_to_end();

    const bool has_new_expectations =
        plan.header.expectations.size() > plan.recording->header.expectations.size();
    if (arguments.has(kUpdate) && (playback.is_stale() || has_new_expectations))
        return update(arguments, path, plan);
    return verdict_on(path, playback, changes, false);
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
