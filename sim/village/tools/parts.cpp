#include "sim/village/tools/parts.hpp"

#include "sim/village/bots/bots.hpp"
#include "sim/village/tools/balance/model.hpp"

namespace redoubt {

const Ruleset& village_with_tools() {
    static const balance::VillageBalance balance_model;
    static const VillageRules rules({.bots = village_bots(),
                                     .graphics = &village_graphics(),
                                     .reference = &village_plain_model(),
                                     .generator = &village_generator(),
                                     .shrinker = &village_shrinker(),
                                     .balance = &balance_model,
                                     .inspector = &village_inspector(),
                                     .instrumentation = &village_instrumentation()});
    return rules;
}

}  // namespace redoubt
