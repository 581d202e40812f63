#pragma once

#include <vector>

#include "sim/village/view/looks.hpp"
#include "sim/village/view/scene.hpp"

namespace redoubt {

/// How far above its place an enemy of that kind is drawn.
inline Length lift_of(const EnemyKind& kind) { return kind.is_flying ? kTile * 5 / 8 : Length{}; }

/// The enemies in view, which are drawn in three parts with other things between them.
class EnemyLayer {
public:
    explicit EnemyLayer(const Scene& scene);

    /// Those that walk, over the shadows of those that fly.
    void draw_ground() const;
    void draw_air() const;
    void draw_hp_bars() const;

private:
    /// A kind's look, with its sheets found.
    struct KindSheets {
        const EnemyKind* kind;
        EnemyLook look;
        const Sheet* walking;
        const Sheet* hit;
        Length side;    ///< How large a tile of its sheets is drawn.
        Length height;  ///< From its centre up to the top of its head.
        bool scatters;  ///< Several start at one spot, so each is drawn a little aside.
    };

    const KindSheets& sheets_of(const Enemy& enemy) const {
        return kinds_[static_cast<std::size_t>(enemy.kind)];
    }
    Point foot_of(const Enemy& enemy) const;
    Point middle_of(const Enemy& enemy) const;
    int doses_in(const Enemy& enemy) const;
    Colour wash_of(const Enemy& enemy) const;
    void draw(const Enemy& enemy) const;
    void draw_signs(const Enemy& enemy) const;

    const Scene& scene_;
    std::vector<KindSheets> kinds_;
    std::vector<Id> just_hit_;           ///< Sorted.
    std::vector<const Enemy*> in_view_;  ///< From back to front.
    std::vector<const Enemy*> flying_;   ///< Those of them that fly.
};

}  // namespace redoubt
