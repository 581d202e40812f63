#pragma once

#include <cstdint>

#include "sim/interface/event.hpp"
#include "sim/village/rules/units.hpp"

namespace redoubt {

/// The installed `Event::Type` has the same values.
enum class EventType : std::uint8_t {
    built,      ///< A tower was placed.
    upgraded,   ///< A tower went up a level or changed its kind. For a whole kind it has no subject or place.
    healed,     ///< An enemy healed those around it.
    leaked,     ///< An enemy reached home.
    struck,     ///< A bullet met an enemy or landed, `at` that point. For an instant shot it is the tower.
    hit,        ///< An enemy lost hp.
    died,       ///< An enemy was killed.
    fired,      ///< A tower fired at `target`.
    collected,  ///< The hero picked up a drop.
    flash,      ///< The hero began that attack.
    impact,
    sold,     ///< A tower was sold.
    chained,  ///< A shot jumped from `at` to the enemy at `target`. Its subject is that of its `struck`.
};

/// Something that happened, for pictures and sound. No rule reads events and no hash covers them.
struct Event {
    Tick tick{};
    EventType type{};
    Id subject = Id::none;
    std::uint8_t kind = 0;  ///< The subject's EnemyKindId, or the TowerKindId of a tower or bullet.
    Point at{};
    Point target{};
    std::int32_t level = 0;  ///< Of the shot that was fired or struck, in an extended game.
    std::int32_t wave = 0;   ///< That of an enemy which leaked, in an extended game.

    static constexpr std::size_t kFirstFields = 8;

    static constexpr void fields(auto& self, auto&& visit) {
        visit("tick", self.tick);
        visit("type", self.type);
        visit("subject", self.subject);
        visit("kind", self.kind);
        visit("x", self.at.x);
        visit("y", self.at.y);
        visit("target_x", self.target.x);
        visit("target_y", self.target.y);
        visit("level", self.level);
        visit("wave", self.wave);
    }
    bool has_kind() const { return type < EventType::collected || type > EventType::impact; }
    bool is_about_enemy() const {
        return type == EventType::healed || type == EventType::leaked || type == EventType::hit ||
               type == EventType::died;
    }
    bool operator==(const Event&) const = default;
};

}  // namespace redoubt
