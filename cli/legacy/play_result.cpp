#include "cli/legacy/play_result.hpp"

#include <algorithm>
#include <array>

#include "core/io/json_lists.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {
namespace {

void write_tick(json::Writer& out, std::optional<Tick> tick) { tick ? out.value(tick->raw) : out.null(); }

void write_difference(json::Writer& out, const Game& game, const RawDifference& difference) {
    const auto write_side = [&](std::string_view key, const std::optional<FieldValue>& value) {
        value ? write_readable(out.key(key), game, *value) : out.key(key).null();
    };
    out.member("path", difference.path);
    write_side("a", difference.a);
    write_side("b", difference.b);
}

void write_failure(json::Writer& out, const Game& game, const Failure& failure) {
    out.member("tick", failure.tick.raw);
    out.member("message", failure.message);
    if (!failure.expectation.empty()) out.member("expectation", failure.expectation);
    if (failure.status != Status::desync) return;
    write_tick(out.key("last_good_tick"), failure.last_good_tick);
    write_values(out.key("sections"), failure.sections);
    write_tick(out.key("fields_tick"), failure.fields_tick);
    out.key("fields").array([&] {
        for (const RawDifference& difference : failure.fields)
            out.object([&] { write_difference(out, game, difference); });
    });
}

}  // namespace

void write_play_result(json::Writer& out, const Playback& playback) {
    const Play& play = playback.play();
    const Game& game = *play.header().game;
    const auto write = [&](std::string_view key, auto field) {
        write_readable(out.key(key), game, FieldValue::of(field));
    };
    out.member("game", play.header().name);
    out.member("seed", std::to_string(play.header().seed));
    Globals::fields(play.world().globals, [&](std::string_view name, auto field) {
        if (is_key_of_every_play(name)) write(name, field);
    });
    write("waves", game.waves.size());
    write("refused", play.ledger().refused);
    write("unplayed", playback.unplayed());
    out.member("hash", to_hex(hash_of(play.world()).whole()));
    write("expectations", play.header().expectations.size());
    out.member("status", to_string(playback.status()));
    if (const std::optional<Failure> failure = playback.failure())
        out.key("failure").object([&] { write_failure(out, game, *failure); });
    else
        out.key("failure").null();
}

void write_other_failures(json::Writer& out, const Game& game, std::span<const Failure> failures) {
    write_each(out, "other_failures", failures, [&](const Failure& failure) {
        out.member("status", to_string(failure.status));
        out.key("failure").object([&] { write_failure(out, game, failure); });
    });
}

bool is_key_of_every_play(std::string_view field) {
    constexpr std::array kKeys{"outcome", "tick", "wave", "home_hp", "coins", "kills", "leaks", "cheated"};
    return std::ranges::count(kKeys, field) > 0;
}

std::string describe_failure(const Failure& failure) {
    return fmt::format("{} at tick {}: {}", to_string(failure.status), failure.tick.raw, failure.message);
}

std::string describe_failure(const Playback& playback) {
    if (const std::optional<Failure> failure = playback.failure()) return describe_failure(*failure);
    const std::shared_ptr<const Recording>& recording = playback.spec().recording;
    if (recording && recording->crash_tick && playback.play().tick() + kOneTick >= recording->last_tick)
        return fmt::format("crash at tick {}, when this was recorded", recording->last_tick.raw);
    return {};
}

void warn_of_failure(const Playback& playback) {
    if (playback.failure()) kPlayLog(log::Level::warning, "{}", describe_failure(playback));
}

ExitCode exit_code_of(const Playback& playback) {
    return playback.status() == Status::passed ? ExitCode::ok : ExitCode::check_failed;
}

}  // namespace redoubt::cli
