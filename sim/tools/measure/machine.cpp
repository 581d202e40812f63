#include "sim/tools/measure/machine.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <fstream>
#include <limits>

#include <fmt/chrono.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "core/io/text.hpp"

namespace redoubt::measure {
namespace {

std::string date_now() {
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(now.tv_sec), now.tv_nsec / 1'000'000);
}

/// ARM processors have a part number in place of a name.
std::string processor_name(const std::string& architecture) {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::string_view value = trim(std::string_view(line).substr(line.find(':') + 1));
        if (line.starts_with("model name")) return std::string(value);
        if (line.starts_with("CPU part")) return fmt::format("{} part {}", architecture, value);
    }
    return architecture;
}

// Saved results hold this workload's time, so a change to it makes every baseline misleading.
constexpr int kLaps = 24;
constexpr int kStepsInLap = 16'384;
constexpr std::size_t kWords = 8192;

using Table = std::array<std::uint32_t, kWords>;

/// Independent chains of arithmetic, loads and stores keep a core as busy as a tick does. A single chain
/// would not notice a neighbour on the same core. The alignment keeps other code from moving the loop.
[[gnu::noinline, gnu::aligned(64)]] std::uint32_t run_lap(Table& table) {
    std::array<std::uint32_t, 4> chains{1, 2, 3, 4};
    const auto advance = [&](std::uint32_t& chain) {
        chain = chain * 1'664'525U + 1'013'904'223U;
        table[(chain >> 8) % kWords] += table[(chain >> 19) % kWords] ^ chain;
    };
    for (int step = 0; step < kStepsInLap; ++step) {
        advance(chains[0]);
        advance(chains[1]);
        advance(chains[2]);
        advance(chains[3]);
    }
    return table[chains[0] % kWords];
}

}  // namespace

Stamp stamp_now(std::optional<std::string> label) {
    utsname system{};
    uname(&system);
    return {std::move(label), date_now(),
            Machine{processor_name(system.machine), sysconf(_SC_NPROCESSORS_ONLN)}};
}

double time_fixed_workload_ns() {
    using Clock = std::chrono::steady_clock;
    Table table{};

    // Like a tick, it counts by its fastest lap, which no interrupt has touched.
    double fastest = std::numeric_limits<double>::infinity();
    for (int lap = 0; lap < kLaps; ++lap) {
        const Clock::time_point start = Clock::now();
        [[maybe_unused]] const volatile std::uint32_t kept = run_lap(table);
        fastest = std::min(fastest, std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
    return fastest * kLaps;
}

}  // namespace redoubt::measure
