#include "sim/interface/reference_model.hpp"

#include "tests/toy/toy.hpp"

namespace redoubt::toy {
namespace {

class FaultlessToy final : public ReferenceModel {
public:
    std::unique_ptr<Simulation> start(const GameDefinition& game, std::uint64_t seed) const override {
        return resume(game, *game.start(seed));
    }

    std::unique_ptr<Simulation> resume(const GameDefinition& /*game*/,
                                       const Simulation& real) const override {
        auto copy = std::make_unique<ToySimulation>(as_toy(real));
        copy->is_faultless = true;
        return copy;
    }
};

}  // namespace

const ReferenceModel& toy_reference_model() {
    static const FaultlessToy model;
    return model;
}

}  // namespace redoubt::toy
