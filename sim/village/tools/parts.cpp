#include "sim/village/tools/parts.hpp"

#include "sim/village/bots/tryout.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"
#include "sim/village/tools/balance/model.hpp"
#include "sim/village/tools/graphics.hpp"
#include "sim/village/tools/instrumentation.hpp"

namespace redoubt {
namespace {

BotSkill skill_of(const BotKind& kind) {
    if (kind.skill < BotKind::kNovice) return BotSkill::none;
    if (kind.skill < BotKind::kCompetent) return BotSkill::novice;
    return kind.skill < BotKind::kExpert ? BotSkill::competent : BotSkill::expert;
}

BotType type_of(const BotKind& kind) {
    const auto make = [&kind](const SharedDefinition& game, std::uint64_t seed) {
        return to_bot_player(game, kind.make(game_of(*game), seed));
    };
    return {kind.name, kind.summary, make, skill_of(kind)};
}

OptionalParts all_parts() {
    OptionalParts parts;
    for (const BotKind& kind : bot_kinds()) parts.bots.push_back(type_of(kind));
    static const balance::VillageBalance balance_model;
    parts.balance = &balance_model;
    parts.graphics = &village_graphics();
    parts.inspector = &village_inspector();
    parts.instrumentation = &village_instrumentation();
    parts.reference = &village_plain_model();
    parts.generator = &village_generator();
    parts.shrinker = &village_shrinker();
    return parts;
}

}  // namespace

const Ruleset& village_with_tools() {
    static const VillageRules rules(all_parts());
    return rules;
}

}  // namespace redoubt
