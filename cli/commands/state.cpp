#include <fmt/format.h>

#include "cli/moments.hpp"
#include "cli/plans.hpp"
#include "cli/play_options.hpp"
#include "cli/play_result.hpp"
#include "cli/watched_playback.hpp"
#include "report/play_text.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kSave{"--save", "FILE", "Also write a saved game, for run --load"};
constexpr Option kHashes{"--hashes", "", "Print each tick up to then and its hash instead"};

/// Collects the hash of every tick.
struct HashTrail : Watcher {
    std::vector<Hash> hashes;

    Tick on_tick(const Play& play) override {
        hashes.push_back(hash_of(play.world()).whole());
        return play.tick() + kOneTick;
    }
};

void write_world(json::Writer& out, const World& world) {
    const State state = state_of(world);
    const Game& game = *world.game;
    Globals::fields(state.globals, [&](std::string_view name, auto field) {
        if (!is_key_of_every_play(name)) write_readable(out.key(name), game, FieldValue::of(field));
    });
    out.key("hero").object([&] { write_readable_fields(out, game, state.hero); });
    State::lists(state, [&](const char* name, const auto& list) {
        out.key(name).array([&] {
            for (const auto& entity : list) out.object([&] { write_readable_fields(out, game, entity); });
        });
    });
}

Result<ExitCode> answer_with_hashes(Invocation& call, const Playback& playback,
                                    std::span<const Hash> hashes) {
    const std::int64_t start = playback.play().header().start_tick().raw;
    const bool as_json = call.arguments().has(kJson);
    if (!as_json) {
        std::string lines;
        for (std::int64_t i = 0; i < std::ssize(hashes); ++i)
            lines += fmt::format("{} {}\n", start + i, to_hex(hashes[i]));
        REDOUBT_TRY(print(lines));
    }
    call.show_as(Invocation::Form::none);
    return call.answer(exit_code_of(playback), [&](json::Writer& out) {
        write_play_result(out, playback);
        if (!as_json && !call.arguments().has(kOutput)) return;
        out.key("hashes").array([&] {
            for (std::int64_t i = 0; i < std::ssize(hashes); ++i) {
                out.object([&] {
                    out.member("tick", start + i);
                    out.member("hash", to_hex(hashes[i]));
                });
            }
        });
    });
}

Result<ExitCode> state(Invocation& call) {
    const Arguments& arguments = call.arguments();
    REDOUBT_TRY_ASSIGN(const RunSpec spec, plan_play(call, kPlay));
    REDOUBT_TRY_ASSIGN(const Tick tick, find_moment(arguments, kAt, spec));

    WatchedPlayback playback(spec);
    HashTrail trail;
    if (arguments.has(kHashes)) playback.play().watch(trail);
    const std::optional<std::string> save = arguments.text(kSave);
    save ? playback.advance_to_see(tick) : playback.advance_to(tick);
    REDOUBT_TRY(check_reached(kAt, playback, tick));
    if (!playback.play().is_finished() && !counts_from_failure(arguments, kAt))
        REDOUBT_TRY(check_expectations_due(arguments, *spec.header.game, tick, "the state is taken"));
    if (save) REDOUBT_TRY(call.files().write(*save, header_line(playback.play().saved_game())));
    warn_of_failure(playback);

    if (arguments.has(kHashes)) return answer_with_hashes(call, playback, trail.hashes);
    call.show_as(Invocation::Form::json);
    return call.answer(exit_code_of(playback), [&](json::Writer& out) {
        write_play_result(out, playback);
        write_world(out, playback.play().world());
    });
}

}  // namespace

Subcommand state_command() {
    return {"state",
            "Print the whole world at one tick as JSON, or save it",
            "redoubt state win.replay --at 1:10 --save middle.save",
            {{"Options", {kPlay, kAt, kSave, kHashes}}, game_options(), override_options()},
            state,
            report::untyped<report::describe_play>};
}

}  // namespace redoubt::cli
