#include "core/io/text.hpp"
#include "core/script/bake.hpp"
#include "tests/fuzz/exercise.hpp"

using namespace redoubt;

// A short timeline keeps each input quick.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr ParticleTimeline kTimeline{10, 4};
    const Result<Source> source = Source::decode("fuzz.lua", std::string(fuzz::as_text(data, size)));
    if (!source) return 0;
    const Result<Baked> first = bake_particles(*source, kTimeline);
    const Result<Baked> second = bake_particles(*source, kTimeline);
    REDOUBT_ASSERT(static_cast<bool>(first) == static_cast<bool>(second));
    if (first) {
        REDOUBT_ASSERT(first->table == second->table && first->table.duration() <= kTimeline.max_frames);
    } else {
        REDOUBT_ASSERT(first.error().message == printable(first.error().message));
    }
    return 0;
}
