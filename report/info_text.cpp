#include "report/info_text.hpp"

#include <utility>

#include <fmt/format.h>

#include "sim/interface/wording.hpp"

namespace redoubt::report {

namespace {

std::string describe_ending(Node file) {
    const std::string when = describe_tick({file["tick"].integer()});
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
            row("starts", "from a saved game at " + describe_tick({file["start_tick"].integer()}));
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

}  // namespace

std::string describe_info(Node result) {
    std::string text;
    result["files"].for_each_item([&](Node file) { text += describe_recording(file); });
    result["extracted"].for_each_item([&](Node path) { text += fmt::format("wrote {}\n", path.text()); });
    return text;
}

}  // namespace redoubt::report
