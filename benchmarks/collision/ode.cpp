#include "benchmarks/collision/peers.hpp"

#ifdef REDOUBT_HAS_ODE
#include <ode/ode.h>
#endif

namespace redoubt::bench {

#ifdef REDOUBT_HAS_ODE
namespace {

/// Cells are 2^least to 2^most tiles wide. The largest hold any box, so none is tested against all.
constexpr int kLeastLevel = 1;
constexpr int kMostLevel = 5;

/// The boxes are thin, and lie within one layer of cells.
constexpr dReal kDepth = 0.125;

void add_pair(void* list, dGeomID a, dGeomID b) {
    static_cast<PairList*>(list)->add_if(true, {slot_in(dGeomGetData(a)), slot_in(dGeomGetData(b))});
}

/// It has no margins, so its pairs are exact as they come.
class OdeHash final : public PairFinder {
public:
    explicit OdeHash(const Scene& scene) : geoms_(scene.slots) {
        dInitODE2(0);
        space_ = dHashSpaceCreate(nullptr);
        dHashSpaceSetLevels(space_, kLeastLevel, kMostLevel);
    }

    ~OdeHash() override {
        dSpaceDestroy(space_);
        dCloseODE();
    }

    std::span<const Pair> find(const Frame& frame) override {
        for (const Slot slot : frame.died) dGeomDestroy(geoms_[slot]);
        for (const Birth birth : frame.born) {
            const FloatBox& box = frame.floats[birth.slot];
            geoms_[birth.slot] = dCreateBox(space_, box.right - box.left, box.bottom - box.top, kDepth);
            dGeomSetData(geoms_[birth.slot], as_user_data(birth.slot));
            place(birth.slot, box);
        }
        for (const Move move : frame.moved) place(move.slot, frame.floats[move.slot]);

        pairs_.clear();
        dSpaceCollide(space_, &pairs_, add_pair);
        return pairs_.all();
    }

private:
    void place(Slot slot, const FloatBox& box) {
        dGeomSetPosition(geoms_[slot], (box.left + box.right) / 2, (box.top + box.bottom) / 2, kDepth);
    }

    dSpaceID space_;
    std::vector<dGeomID> geoms_;
    PairList pairs_;
};

}  // namespace

Entrant ode_hash() {
    return {.name = "ode_hash",
            .role = Role::peer,
            .make = make_finder<OdeHash>,
            .most_boxes = 30'000,
            .skipped = "it needs a bit for every pair of boxes, which is over a gigabyte for 100,000 boxes"};
}
#else
Entrant ode_hash() { return missing_peer("ode_hash", "libode-dev"); }
#endif

}  // namespace redoubt::bench
