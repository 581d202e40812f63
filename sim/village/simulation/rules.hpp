#pragma once

#include <memory>

#include "sim/interface/rules.hpp"
#include "sim/village/content/codes.hpp"
#include "sim/village/rules/game.hpp"
#include "sim/village/rules/state.hpp"

namespace redoubt {

/// Our tower-defense rules, behind the interface that the tools use.
class VillageRules final : public Ruleset {
public:
    explicit VillageRules(OptionalParts optional_parts = {}) : Ruleset(std::move(optional_parts)) {}

    std::string_view name() const override { return kRulesName; }
    bool plays(std::string_view rules) const override {
        return rules == kRulesName || rules == kExtendedRulesName;
    }
    SharedDefinition read_game(const json::Cursor& in) const override;
    GameLoad load_game(const std::string& game, const Overrides& overrides,
                       const AllowedCodes& allowed) const override;
    GameLoad patch_game(const GameDefinition* game, const Overrides& overrides,
                        const AllowedCodes& allowed) const override;
    std::span<const std::string_view> error_codes() const override { return kErrorCodes; }
    std::span<const std::string_view> warning_codes() const override { return kWarningCodes; }
};

/// A Game as the tools see it.
SharedDefinition define_game(std::shared_ptr<const Game> game);

/// The same for one that was made or changed by hand, whose derived fields it fills in.
SharedDefinition define_game(Game game);

/// The definition must be one of ours.
const std::shared_ptr<const Game>& shared_game_of(const GameDefinition& definition);
inline const Game& game_of(const GameDefinition& definition) { return *shared_game_of(definition); }

}  // namespace redoubt
