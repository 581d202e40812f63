// The raw pixels of the shipped replays, through the real program. A change that is meant to alter them must
// look at the new pictures, which each failure names the command for, and then write their hashes here.
#include <bit>

#include <fmt/format.h>

#include "core/gfx/kernels.hpp"
#include "core/math/random.hpp"
#include "core/media/png.hpp"
#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

struct Golden {
    std::string_view replay;
    std::string_view options;
    std::string_view hash;
};

constexpr auto kGoldens = std::to_array<Golden>({
    {"meadow", "--at 4800", "044950c5cfdbd4cd"},
    {"meadow", "--at 4800 --overlay all --size 801x453", "33a014738e6e0284"},
    {"meadow", "--at end --size 640x360", "a75ca40999e6cc4d"},
    {"crossroads", "--at 5430 --follow hero --size 400x300 --overlay hitboxes,ids", "7b0c93ee13cbd711"},
    {"frontier", "--at 2:00 --size 320x180", "94fa22f9c7a04319"},
    {"frontier", "--every 1:00 --to 3:00 --sheet --size 200x160 --follow hero --camera 0.5",
     "a9941a2cde877c62"},
});

std::string hash_of(const Image& image) {
    std::uint64_t hash = mix(image.width(), image.height());
    for (const Colour pixel : image.pixels()) hash = mix(hash, std::bit_cast<std::uint32_t>(pixel));
    return fmt::format("{:016x}", hash);
}

class GoldenFrames : public Program {
protected:
    void expect(const Golden& golden, std::string_view kernels) const {
        const std::string command =
            fmt::format("REDOUBT_SIMD={} redoubt shot '{}/tests/frozen/version-1/{}.replay' {} -o frame.png",
                        kernels, REDOUBT_SOURCE_DIR, golden.replay, golden.options);
        ASSERT_EQ(sh(command).err, "") << command;
        EXPECT_EQ(hash_of(*decode_png(folder.read("frame.png"))), golden.hash) << command;
    }
};

TEST_F(GoldenFrames, AreUnchanged) {
    for (const Golden& golden : kGoldens) expect(golden, default_kernels().name);
}

TEST_F(GoldenFrames, AreTheSameOnEveryInstructionSet) {
    for (const Kernels& kernels : supported_kernels()) expect(kGoldens[1], kernels.name);
}

}  // namespace
}  // namespace redoubt::test
