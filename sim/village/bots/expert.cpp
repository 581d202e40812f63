#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "sim/village/bots/bots.hpp"
#include "sim/village/bots/trial.hpp"

// An expert has played the level before. It tries several styles in practice games, whose coins fall
// otherwise than in the real one, and keeps to the best.
namespace redoubt {
namespace {

constexpr int kStyles = 8;

/// After one game each, so many go on to play this many in all.
constexpr int kFinalists = 3;
constexpr int kGames = 3;

constexpr Tick kLongestPractice = kSecond * 60 * 20;

struct Candidate {
    BotStyle style;
    std::vector<TrialScore> games{};  ///< The worst first, so that comparing favours the steadiest style.

    bool is_flawless(const SharedDefinition& game) const { return games.front().is_flawless(game_of(*game)); }

    void practise(const SharedDefinition& game, std::uint64_t seed) {
        games.push_back(TrialScore::of(play_trial({.header = {.game = game, .seed = mix(seed, games.size())},
                                                   .bot = styled_player(game, style),
                                                   .stop = kLongestPractice})));
        std::ranges::sort(games);
    }
};

}  // namespace

BotPlayer expert_player(const SharedDefinition& game, std::uint64_t seed) {
    std::vector<Candidate> candidates;
    for (int i = 0; i < kStyles; ++i) {
        Candidate& candidate =
            candidates.emplace_back(Candidate{i == 0 ? BotStyle::usual(seed) : BotStyle::any(mix(~seed, i))});
        do {
            candidate.practise(game, seed);
        } while (candidate.is_flawless(game) && std::ssize(candidate.games) < kGames);
        if (candidate.is_flawless(game)) return styled_player(game, candidate.style);
    }

    const auto rank = [](const Candidate& candidate) {
        return std::tie(candidate.games, candidate.style.seed);
    };
    std::ranges::sort(candidates, std::greater{}, rank);
    candidates.erase(candidates.begin() + kFinalists, candidates.end());
    for (Candidate& finalist : candidates) {
        while (std::ssize(finalist.games) < kGames) finalist.practise(game, seed);
    }
    return styled_player(game, std::ranges::max_element(candidates, {}, rank)->style);
}

}  // namespace redoubt
