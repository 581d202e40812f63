#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/village/content/numbers.hpp"
#include "sim/village/rules/game.hpp"

namespace redoubt::balance {

/// The enemies of one kind that come of an entry, if all that can split are killed.
struct SentEnemies {
    std::int64_t wave;
    EnemyKindId kind;
    std::int64_t for_each;  ///< How many come of each enemy of the entry.
    double hp;              ///< Of all of them together.
};

/// Visits an entry's own enemies, and then what those split into, for as long as `visit` returns true.
void for_each_sent(const Game& game, std::int64_t wave, const WaveEntry& entry, auto&& visit) {
    const Millionths factor = game.hp_factor(wave, entry);
    SentEnemies sent{wave, entry.enemy, 1, 0};
    while (true) {
        const EnemyKind& kind = game.kind(sent.kind);
        sent.hp = to_number(full_hp(kind, factor)) * static_cast<double>(sent.for_each * entry.count);
        if (!visit(sent) || !kind.split) return;
        sent.kind = kind.split->kind;
        sent.for_each = std::min<std::int64_t>(sent.for_each * kind.split->count, kMaxAlive);
    }
}

/// The same for each entry of the listed waves, in order.
void for_each_sent(const Game& game, auto&& visit) {
    for (std::int64_t wave = 1; wave <= std::ssize(game.waves); ++wave) {
        for (const WaveEntry& entry : game.wave(wave).entries) for_each_sent(game, wave, entry, visit);
    }
}

}  // namespace redoubt::balance
