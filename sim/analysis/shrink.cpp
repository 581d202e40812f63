#include "sim/analysis/shrink.hpp"

#include <algorithm>
#include <bit>

namespace redoubt {
namespace {

/// Each round of hurrying may gain as little as a tick, so those are bounded. Removal always runs to its end.
constexpr int kMostHurriedRounds = 6;

/// A saved game is in the middle of a wave, which must stay as it is, with those before it.
std::size_t first_free_wave(const Repro& repro) {
    return repro.header.start ? repro.header.start->state.globals.wave : 0;
}

/// Gives a repro a game of its own to change.
Game& own_game(Repro& repro) {
    const auto game = std::make_shared<Game>(*repro.header.game);
    repro.header.game = game;
    return *game;
}

/// A list within a repro, and how to take the items from `begin` up to `end` out of it.
struct Removable {
    std::size_t (*size)(const Repro& repro);
    void (*remove)(Repro& repro, std::size_t begin, std::size_t end);
};

constexpr Removable kCommandList{[](const Repro& repro) { return repro.commands.size(); },
                                 [](Repro& repro, std::size_t begin, std::size_t end) {
                                     const auto first = repro.commands.begin();
                                     repro.commands.erase(first + static_cast<std::ptrdiff_t>(begin),
                                                          first + static_cast<std::ptrdiff_t>(end));
                                 }};

void remove_waves(Repro& repro, std::size_t begin, std::size_t end) {
    std::vector<Wave>& waves = own_game(repro).waves;
    const auto from = static_cast<std::int64_t>(first_free_wave(repro) + begin);
    // A game needs a wave.
    const auto count = static_cast<std::int64_t>(std::min(end - begin, waves.size() - 1));
    waves.erase(waves.begin() + from, waves.begin() + from + count);
    for (auto& [tick, command] : repro.commands) {
        if (command.verb == Verb::wave && command.arguments[0] > from + count) command.arguments[0] -= count;
    }
}

constexpr Removable kWaveList{[](const Repro& repro) {
                                  const std::size_t waves = repro.header.game->waves.size();
                                  return waves == 1 ? 0 : waves - first_free_wave(repro);
                              },
                              remove_waves};

/// The entries of all waves that are free to change, one after another.
constexpr Removable kEntryList{
    [](const Repro& repro) {
        std::size_t count = 0;
        for (const Wave& wave : std::span(repro.header.game->waves).subspan(first_free_wave(repro)))
            count += wave.entries.size();
        return count;
    },
    [](Repro& repro, std::size_t begin, std::size_t end) {
        std::size_t place = 0;
        for (Wave& wave : std::span(own_game(repro).waves).subspan(first_free_wave(repro))) {
            std::vector<WaveEntry> kept;
            for (const WaveEntry& entry : wave.entries) {
                if (place < begin || place >= end) kept.push_back(entry);
                ++place;
            }
            wave.entries = std::move(kept);
        }
    }};

class Search {
public:
    Search(Repro failing, Tick horizon, const Judge& judge,
           const std::function<void(const Repro&)>& on_progress)
        : best_(std::move(failing)), horizon_(horizon), judge_(judge), on_progress_(on_progress) {}

    Repro run() && {
        for (int round = 0;; ++round) {
            const std::int64_t before = gains_;
            for (const Removable& list : {kCommandList, kWaveList, kEntryList}) remove_from(list);
            cut_the_end();
            if (round < kMostHurriedRounds) {
                hurry_waves();
                hurry_commands();
            }
            if (gains_ == before) return std::move(best_);
        }
    }

private:
    /// Tries changes to the best play, and keeps the first after which it still fails. Returns its index.
    std::optional<std::size_t> adopt(std::size_t count,
                                     const std::function<void(Repro&, std::size_t)>& change) {
        const auto make = [&](std::size_t index) {
            Repro candidate = best_;
            change(candidate, index);
            return candidate;
        };
        const std::optional<Hit> hit = count == 0 ? std::nullopt : judge_({count, make});
        if (!hit) return std::nullopt;
        best_ = make(hit->index);
        best_.end_at(hit->tick);
        ++gains_;
        on_progress_(best_);
        return hit->index;
    }

    /// Delta debugging: chunks of halving size, from the back, so that a removal moves nothing untried.
    void remove_from(const Removable& list) {
        for (std::size_t chunk = std::bit_ceil(list.size(best_)); chunk > 0; chunk /= 2) {
            for (std::size_t end = list.size(best_); end > 0;) {
                const auto bound = [&](std::size_t index) { return end - std::min(end, index * chunk); };
                const std::optional<std::size_t> removed =
                    adopt((end + chunk - 1) / chunk, [&](Repro& repro, std::size_t index) {
                        list.remove(repro, bound(index + 1), bound(index));
                        repro.stop = std::max(repro.stop, horizon_);
                    });
                end = removed ? std::min(bound(*removed + 1), list.size(best_)) : 0;
            }
        }
    }

    /// Tries to take away all of a wait, then half, a quarter and so on. The play must then fail sooner.
    bool hurry(Tick wait, const std::function<void(Repro&, Tick by)>& shorten) {
        if (best_.stop <= best_.header.start_tick()) return false;
        const auto count = static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(wait.raw)));
        return adopt(count,
                     [&](Repro& repro, std::size_t index) {
                         shorten(repro, {wait.raw >> index});
                         repro.end_at(std::min(repro.stop, best_.stop - kOneTick));
                     })
            .has_value();
    }

    /// For a judge that cannot tell when a play fails, only whether.
    void cut_the_end() {
        while (
            hurry(best_.stop - best_.header.start_tick(), [](Repro& repro, Tick by) { repro.stop -= by; })) {
        }
    }

    /// Moves the commands from number `first` on earlier, but never past the one before them.
    static void pull_commands(Repro& repro, std::size_t first, Tick by) {
        const Tick earliest = first == 0 ? repro.header.start_tick() : repro.commands[first - 1].tick;
        for (TimedCommand& timed : std::span(repro.commands).subspan(first))
            timed.tick = std::max(timed.tick - by, earliest);
    }

    void hurry_commands() {
        for (std::size_t i = 0; i < best_.commands.size(); ++i) {
            const Tick previous = i == 0 ? best_.header.start_tick() : best_.commands[i - 1].tick;
            hurry(best_.commands[i].tick - previous,
                  [&](Repro& repro, Tick by) { pull_commands(repro, i, by); });
        }
    }

    void hurry_waves() {
        for (std::size_t i = first_free_wave(best_); i < best_.header.game->waves.size(); ++i) {
            // The first countdown is the only one whose place among the commands is known.
            hurry(best_.header.game->waves[i].countdown - kOneTick, [&](Repro& repro, Tick by) {
                own_game(repro).waves[i].countdown -= by;
                if (i == 0) pull_commands(repro, 0, by);
            });
            for (std::size_t e = 0; e < best_.header.game->waves[i].entries.size(); ++e) {
                if (best_.header.game->waves[i].entries[e].interval == Millionths{}) continue;
                hurry(kOneTick,
                      [&](Repro& repro, Tick /*by*/) { own_game(repro).waves[i].entries[e].interval = {}; });
            }
        }
    }

    Repro best_;
    Tick horizon_;
    const Judge& judge_;
    const std::function<void(const Repro&)>& on_progress_;
    std::int64_t gains_ = 0;
};

}  // namespace

Repro shrink(Repro failing, Tick horizon, const Judge& judge,
             const std::function<void(const Repro&)>& on_progress) {
    return Search(std::move(failing), horizon, judge, on_progress).run();
}

}  // namespace redoubt
