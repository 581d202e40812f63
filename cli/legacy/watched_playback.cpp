#include "cli/legacy/watched_playback.hpp"

#include "sim/legacy/language/command_text.hpp"
#include "sim/tools/logs.hpp"

namespace redoubt::cli {

void CommandLog::after_command(const Play& play, const Command& command, Refusal refusal) {
    constexpr int kMostWarnings = 10;
    const Game& game = *play.header().game;
    if (refusal == Refusal::none) {
        if (kPlayLog.enabled(log::Level::debug))
            kPlayLog(log::Level::debug, "tick {}: {}", play.tick().raw, to_string(game, command));
        return;
    }
    if (++refusals_ == kMostWarnings + 1 && !kPlayLog.enabled(log::Level::info))
        kPlayLog(log::Level::warning, "more commands are refused; -v lists them all");
    const std::string amounts =
        refusal == Refusal::too_few_coins
            ? fmt::format(" ({} of {})", play.world().globals.coins.raw, price(play.world(), command).raw)
            : "";
    kPlayLog(refusals_ <= kMostWarnings ? log::Level::warning : log::Level::info,
             "tick {}: '{}' is refused: {}{}", play.tick().raw, to_string(game, command), describe(refusal),
             amounts);
}

Tick CommandLog::on_tick(const Play& play) {
    if (play.is_finished())
        kPlayLog(log::Level::info, "the play ends at tick {}, {}, after {} commands", play.tick().raw,
                 to_string(play.world().globals.outcome), play.commands_given());
    return kNever;
}

}  // namespace redoubt::cli
