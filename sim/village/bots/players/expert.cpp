#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "sim/village/bots/kinds.hpp"
#include "sim/village/bots/style.hpp"
#include "sim/village/bots/tryout.hpp"
#include "sim/village/simulation/rules.hpp"
#include "sim/village/simulation/simulation.hpp"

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
    Style style;
    std::vector<Standing> games{};  ///< The worst first, so that comparing them favours the steadiest style.

    bool is_flawless(const Game& game) const { return games.front().is_flawless(game); }

    void practise(const Game& game, std::uint64_t seed) {
        // The game outlives the practice, so the pointer to it owns nothing.
        const SharedDefinition level =
            define_game(std::shared_ptr<const Game>(std::shared_ptr<void>(), &game));
        const Playthrough play = try_out({.header = {.game = level, .seed = mix(seed, games.size())},
                                          .bot = to_bot_player(level, make_player(game, style)),
                                          .stop = kLongestPractice});
        games.push_back(Standing::of(world_of(play.simulation())));
        std::ranges::sort(games);
    }
};

Style choose_style(const Game& game, std::uint64_t seed) {
    std::vector<Candidate> candidates;
    for (int i = 0; i < kStyles; ++i) {
        Candidate& candidate =
            candidates.emplace_back(Candidate{i == 0 ? Style::usual(seed) : Style::any(mix(~seed, i))});
        do {
            candidate.practise(game, seed);
        } while (candidate.is_flawless(game) && std::ssize(candidate.games) < kGames);
        if (candidate.is_flawless(game)) return candidate.style;
    }

    const auto rank = [](const Candidate& candidate) {
        return std::tie(candidate.games, candidate.style.seed);
    };
    std::ranges::sort(candidates, std::greater{}, rank);
    candidates.erase(candidates.begin() + kFinalists, candidates.end());
    for (Candidate& finalist : candidates) {
        while (std::ssize(finalist.games) < kGames) finalist.practise(game, seed);
    }
    return std::ranges::max_element(candidates, {}, rank)->style;
}

Bot make(const Game& game, std::uint64_t seed) { return make_player(game, choose_style(game, seed)); }

}  // namespace

BotKind expert_bot() {
    return {"expert", BotKind::kExpert, "Has practised the level in several styles, and plays its best",
            make};
}

}  // namespace redoubt
