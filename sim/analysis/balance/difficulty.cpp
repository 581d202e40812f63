#include "sim/analysis/balance/difficulty.hpp"

#include <algorithm>

namespace redoubt::balance {
namespace {

Difficulty needing(int skill) {
    if (skill < BotKind::kNovice) return Difficulty::trivial;
    if (skill < BotKind::kCompetent) return Difficulty::easy;
    return skill < BotKind::kExpert ? Difficulty::medium : Difficulty::hard;
}

}  // namespace

std::optional<Difficulty> difficulty_of(std::span<const Season> seasons, bool is_solved) {
    if (seasons.size() < bot_kinds().size()) return std::nullopt;
    for (const Season& season : seasons) {
        const Record& record = season.record;
        if (record.wins * 3 >= record.runs() * 2) return needing(season.bot->skill);
        if ((record.wins + record.stalled) * 3 >= record.runs() * 2) return std::nullopt;
    }
    const bool is_beaten = is_solved || std::ranges::any_of(seasons, [](const Season& season) {
                               return season.record.wins > 0;
                           });
    return is_beaten ? Difficulty::brutal : Difficulty::unbeaten;
}

}  // namespace redoubt::balance
