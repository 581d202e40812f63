#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "sim/village/bots/outlook.hpp"

// A bot's estimate of what towers do to the coming waves, which is far cheaper than playing them.
namespace redoubt {

/// What some towers do to one enemy of a group, on its whole way home.
struct Firepower {
    /// All of that enemy's hp.
    static constexpr std::int64_t kLethal = 1 << 20;

    std::int64_t damage = 0;
    std::int64_t poison = 0;
    Length held_back{};  ///< By slows and stuns.

    /// All three together, of kLethal.
    std::int64_t strength() const;
};

/// The Firepower against each group of an Outlook.
struct Defence {
    std::vector<Firepower> against{};

    Defence& operator+=(const Defence& other);
    Defence& operator-=(const Defence& other);
};

class Appraiser {
public:
    /// The seed misjudges each kind of tower by up to `error_percent`.
    Appraiser(const Game& game, Outlook outlook, std::uint64_t seed, int error_percent);

    const Outlook& outlook() const { return outlook_; }
    Defence no_defence() const { return {std::vector<Firepower>(outlook_.groups.size())}; }

    /// What one tower adds. Only its kind, level and tile are read.
    Defence defence_of(const Tower& tower, Lanes& lanes);

    /// How badly the waves would go, from 0 to 2^55. It falls fastest where the defence is weakest, so a
    /// tower that answers a neglected enemy counts for more than one that adds to an overkill.
    std::int64_t risk(const Defence& defence) const;

    /// The least strength against any group of the waves up to that one, in percent of what kills it.
    std::int64_t readiness_percent(const Defence& defence, std::int64_t wave) const;

private:
    /// What one shot does to the enemy at which it is aimed, and to how many it does that.
    struct Shot {
        Firepower each{};
        std::int64_t victims = 0;  ///< In 1/256. It is zero if the tower cannot reach them.
    };

    const std::vector<Shot>& shots_of(TowerKindId id, std::int64_t level);

    const Game* game_;
    Outlook outlook_;
    std::uint64_t seed_;
    int error_percent_;
    std::map<std::pair<TowerKindId, std::int64_t>, std::vector<Shot>> shots_;  ///< By group.
};

}  // namespace redoubt
