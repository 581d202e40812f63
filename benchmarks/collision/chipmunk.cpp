#include "benchmarks/collision/peers.hpp"

#ifdef REDOUBT_HAS_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

namespace redoubt::bench {

#ifdef REDOUBT_HAS_CHIPMUNK
namespace {

/// Its header advises cells about as large as the boxes, ten times as many as there are boxes, and trial and
/// error. Trials favour wider cells and a smaller table.
constexpr float kCellInSides = 2.5F;
constexpr int kCellsPerBox = 4;

/// The tree fattens a box by a tenth of its size, or of its velocity if that is more: here, 30 steps.
constexpr float kStepsPerVelocity = 300;

struct Body {
    FloatBox box;
    float step_x, step_y;
    Slot slot;
    bool is_fixed;
};

const Body& body_in(void* object) { return *static_cast<const Body*>(object); }

cpBB bounds_of(void* object) {
    const FloatBox& box = body_in(object).box;
    return cpBBNew(box.left, box.top, box.right, box.bottom);
}

cpVect velocity_of(void* object) {
    return cpv(body_in(object).step_x * kStepsPerVelocity, body_in(object).step_y * kStepsPerVelocity);
}

cpCollisionID add_if_touching(void* a, void* b, cpCollisionID id, void* list) {
    static_cast<PairList*>(list)->add_if(body_in(a).box.touches(body_in(b).box),
                                         {body_in(a).slot, body_in(b).slot});
    return id;
}

using Index =
    std::unique_ptr<cpSpatialIndex, decltype([](cpSpatialIndex* index) { cpSpatialIndexFree(index); })>;

cpSpatialIndex* new_hash(const Scene& scene, cpSpatialIndex* fixed) {
    return cpSpaceHashNew(scene.mean_side * kCellInSides, static_cast<int>(scene.slots + 1) * kCellsPerBox,
                          bounds_of, fixed);
}

cpSpatialIndex* new_tree(const Scene& /*scene*/, cpSpatialIndex* fixed) {
    cpSpatialIndex* const tree = cpBBTreeNew(bounds_of, fixed);
    if (fixed) cpBBTreeSetVelocityFunc(tree, velocity_of);
    return tree;
}

/// As in a cpSpace, what never moves has an index of its own. The pairs within it are found only once.
template <auto new_index>
class Chipmunk final : public PairFinder {
public:
    explicit Chipmunk(const Scene& scene)
        : bodies_(scene.slots), fixed_(new_index(scene, nullptr)), moving_(new_index(scene, fixed_.get())) {}

    std::span<const Pair> find(const Frame& frame) override {
        pairs_.truncate(fixed_pairs_);
        for (const Slot slot : frame.died) remove(bodies_[slot]);
        for (const Birth birth : frame.born)
            insert(bodies_[birth.slot] = {frame.floats[birth.slot], 0, 0, birth.slot, birth.is_fixed});
        fixed_pairs_ = pairs_.all().size();

        for (const Move move : frame.moved)
            bodies_[move.slot] = {frame.floats[move.slot], move.x, move.y, move.slot, false};
        cpSpatialIndexReindexQuery(moving_.get(), add_if_touching, &pairs_);
        return pairs_.all();
    }

private:
    cpSpatialIndex* index_of(const Body& body) const { return (body.is_fixed ? fixed_ : moving_).get(); }

    void insert(Body& body) {
        if (body.is_fixed)
            cpSpatialIndexQuery(fixed_.get(), &body, bounds_of(&body), add_if_touching, &pairs_);
        cpSpatialIndexInsert(index_of(body), &body, body.slot);
    }

    void remove(Body& body) {
        if (body.is_fixed) pairs_.remove_all_of(body.slot);
        cpSpatialIndexRemove(index_of(body), &body, body.slot);
    }

    std::vector<Body> bodies_;
    Index fixed_;
    Index moving_;
    PairList pairs_;
    std::size_t fixed_pairs_ = 0;  ///< How many at the front of `pairs_` are between fixed boxes.
};

}  // namespace

Entrant chipmunk_hash() { return {"chipmunk_hash", Role::peer, make_finder<Chipmunk<new_hash>>}; }
Entrant chipmunk_tree() { return {"chipmunk_tree", Role::peer, make_finder<Chipmunk<new_tree>>}; }
#else
Entrant chipmunk_hash() { return missing_peer("chipmunk_hash", "libchipmunk-dev"); }
Entrant chipmunk_tree() { return missing_peer("chipmunk_tree", "libchipmunk-dev"); }
#endif

}  // namespace redoubt::bench
