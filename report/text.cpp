#include "report/text.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/audit_text.hpp"
#include "report/balance_text.hpp"
#include "report/batch/text.hpp"
#include "report/bench/text.hpp"
#include "report/check_text.hpp"
#include "report/compare_text.hpp"
#include "report/diff_text.hpp"
#include "report/escape.hpp"
#include "report/game_notes.hpp"
#include "report/gate/writers.hpp"
#include "report/memory/text.hpp"
#include "report/play_text.hpp"
#include "report/profile/text.hpp"
#include "report/shrink_text.hpp"
#include "report/trend/writers.hpp"
#include "report/video_text.hpp"

namespace redoubt::report {
namespace {

std::string describe_ending(Node file) {
    const std::string when = describe_tick(file["tick"].integer());
    if (file["saved_game"]) return "a saved game at " + when;
    if (file["truncated"]) return "truncated at " + when;
    return fmt::format("{} at {}, home hp {}, hash {}", file["outcome"].text(), when, file["home_hp"].text(),
                       file["hash"].text());
}

std::string describe_recording(Node file) {
    if (file["error"]) return {};
    std::string text = fmt::format("{}: {}\n", file["file"].text(), describe_ending(file));
    const auto row = [&](std::string_view label, const std::string& value) {
        text += fmt::format("  {:<8}{}\n", label, value);
    };
    row("game", fmt::format("{}, {} x {} tiles, {} with {}", file["game"].text(), file["width"].text(),
                            file["height"].text(), counted(file["waves"].integer(), "wave"),
                            counted(file["spawns"].integer(), "spawn")));
    file["ignored_keys"].for_each_item([&](Node key) { row("ignored", key.text()); });
    row("seed", file["seed"].text());
    if (file["bot"]) row("bot", file["bot"].text());
    if (!file["saved_game"]) {
        if (file["start_tick"].integer() > 0)
            row("starts", "from a saved game at " + describe_tick(file["start_tick"].integer()));
        row("holds", fmt::format("{}, {}, {}", counted(file["commands"].integer(), "command"),
                                 counted(file["checkpoints"].integer(), "checkpoint"),
                                 counted(file["snapshots"].integer(), "snapshot")));
    }
    file["expect"].for_each_item([&](Node expectation) { row("check", expectation.text()); });
    file["meta"].for_each_member([&](Node key, Node value) { row("meta", key.text() + '=' + value.text()); });
    row("rules", file["rules"].text());
    row("build", file["build"].text());
    return text;
}

std::string describe_info(Node result) {
    std::string text;
    result["files"].for_each_item([&](Node file) { text += describe_recording(file); });
    result["extracted"].for_each_item([&](Node path) { text += fmt::format("wrote {}\n", path.text()); });
    return text;
}

std::string describe_shots(Node result) {
    std::string text;
    const Node sheet = result["sheet"];
    std::string last_file;
    result["shots"].for_each_item([&](Node shot) {
        if (sheet) {
            if (std::exchange(last_file, shot["file"].text()) != shot["file"].text())
                text += fmt::format("wrote {}: {} on a sheet of {} x {}\n", shot["file"].text(),
                                    counted(sheet["pictures"].integer(), "picture"), sheet["width"].text(),
                                    sheet["height"].text());
            return;
        }
        text +=
            fmt::format("wrote {}: {}, {} x {}\n", shot["file"].text(), describe_tick(shot["tick"].integer()),
                        shot["width"].text(), shot["height"].text());
    });
    return text;
}

Result<std::string> describe(Node root, Colours colours) {
    if (is_batch(root)) return describe_batch(root, colours);
    const std::string command = root["command"].text();
    if (command == "run" || command == "replay" || command == "state" || command == "debug")
        return describe_play(root);
    if (command == "shrink") return describe_shrink(root);
    if (command == "fuzz") return describe_fuzz(root);
    if (command == "check") return describe_check(root);
    if (command == "info") return describe_info(root);
    if (command == "shot") return describe_shots(root);
    if (command == "video") return describe_videos(root);
    if (command == "compare") return describe_comparison(root);
    if (command == "diff") return describe_diff(root);
    if (command == "audit") return describe_audit(root);
    if (command == "profile") return describe_profile(root) + describe_gate(root);
    if (command == "bench") return describe_bench(root) + describe_gate(root);
    if (command == "memory") return describe_memory(root) + describe_gate(root);
    if (command == "balance") return describe_balance(root);
    if (root["trend"]) return describe_trend(root);
    return Diagnostic{"bad-result", fmt::format("there is no text for a result of {}", quote(command))};
}

}  // namespace

Result<std::string> to_text(Node result, Colours colours) {
    REDOUBT_TRY_ASSIGN(const std::string text, describe(result, colours));
    std::string notes;
    for (const GameNote& note : game_notes(result)) notes += fmt::format("{}: {}\n", note.label, note.text);
    return without_workflow_commands(notes + text);
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string clock_time(std::int64_t ticks) {
    constexpr std::int64_t kTicksPerSecond = 60;
    const std::int64_t seconds = ticks / kTicksPerSecond;
    if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string describe_tick(std::int64_t tick) { return fmt::format("tick {} ({})", tick, clock_time(tick)); }

}  // namespace redoubt::report
