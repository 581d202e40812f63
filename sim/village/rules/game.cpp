#include "sim/village/rules/game.hpp"

#include <utility>

namespace redoubt {
namespace {

/// The nearest tick to `amount / per_second` seconds. The amount only just fits, so whole seconds and the
/// rest become ticks separately.
Tick nearest_tick(std::int64_t amount, std::int64_t per_second) {
    return kSecond * (amount / per_second) + Tick{round_div(amount % per_second * kSecond.raw, per_second)};
}

Tick interval_before(const Wave& wave, std::size_t entry, Millionths spawn_gap_factor) {
    const Millionths factor = entry == 0 ? kOneWhole : spawn_gap_factor;
    return std::max(
        kOneTick, nearest_tick(wave.entries[entry].interval.raw * factor.raw, kOneWhole.raw * kOneWhole.raw));
}

Millionths times(Millionths a, Millionths b) { return std::clamp(scaled(a, b), Millionths{1}, kMaxHpFactor); }

}  // namespace

std::size_t Game::wave_index(std::int64_t number) const {
    if (number <= std::ssize(waves)) return number - 1;
    const std::int64_t first = settings.endless->from_wave;
    return first - 1 + (number - first) % (std::ssize(waves) - first + 1);
}

Tick Game::wait_before(const Wave& wave, std::size_t spawn) const {
    return wave.schedule.empty() ? interval_before(wave, spawn, settings.spawn_gap_factor)
                                 : wave.schedule[spawn].wait;
}

Millionths Game::hp_factor(std::int64_t number, const WaveEntry& entry) const {
    Millionths factor = times(wave(number).hp_factor, entry.hp_factor);
    if (number <= std::ssize(waves)) return factor;
    const auto [first, each_round] = *settings.endless;
    Millionths power = each_round;
    for (std::int64_t rounds = (number - first) / (std::ssize(waves) - first + 1); rounds > 0; rounds /= 2) {
        if (rounds % 2 == 1) factor = times(factor, power);
        power = times(power, power);
    }
    return factor;
}

std::optional<Coins> Game::price_to_become(TowerKindId from, TowerKindId to) const {
    const auto found = kind(from).becomes.find(kind(to).name);
    return found == kind(from).becomes.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Wave::Spawn> schedule_of(const Wave& wave, Millionths spawn_gap_factor) {
    const auto is_single = [](const WaveEntry& entry) { return entry.count == 1 && !entry.at; };
    if (std::ranges::all_of(wave.entries, is_single)) return {};

    // Until they are sorted, the waits count from the end of the countdown.
    std::vector<Wave::Spawn> spawns;
    for (std::size_t index = 0; index < wave.entries.size(); ++index) {
        const WaveEntry& entry = wave.entries[index];
        const Tick previous = spawns.empty() ? Tick{} : spawns.back().wait;
        const Tick start = entry.at ? std::max(kOneTick, nearest_tick(entry.at->raw, kOneWhole.raw))
                                    : previous + interval_before(wave, index, spawn_gap_factor);
        for (std::int64_t i = 0; i < entry.count; ++i)
            spawns.push_back({start + nearest_tick(entry.spacing.raw * i, kOneWhole.raw), index});
    }
    std::ranges::sort(spawns, {},
                      [](const Wave::Spawn& spawn) { return std::pair(spawn.wait.raw, spawn.entry); });
    for (std::size_t i = spawns.size() - 1; i > 0; --i) spawns[i].wait -= spawns[i - 1].wait;
    return spawns;
}

}  // namespace redoubt
