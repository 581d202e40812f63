#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/measure/plays.hpp"
#include "sim/tools/measure/wording.hpp"

namespace redoubt::report {
namespace {

using measure::short_bytes;
using measure::TrackedPlay;

constexpr std::size_t kStacksShown = 3;
constexpr std::ptrdiff_t kCallsShown = 8;

std::string memory_tables(const TrackedPlay& play) {
    constexpr std::string_view kRow = "  {:<14}{:>12}{:>13}{:>13}{:>20}\n";
    std::string text = fmt::format(kRow, "tag", "own peak", "at the peak", "allocations", "bytes per entity");
    for (const memory::TagFindings& tag : play.tags) {
        const auto entity = std::ranges::find(play.entities, tag.name, &measure::EntityUse::name);
        const bool has_each = entity != play.entities.end() && entity->bytes_each;
        text += fmt::format(kRow, printable(tag.name), short_bytes(tag.peak_bytes),
                            short_bytes(tag.at_peak_bytes), tag.allocations,
                            has_each ? fmt::format("{:.1f}", *entity->bytes_each) : "-");
    }
    if (!play.allocators.empty())
        text += fmt::format(kRow, "allocator", "reserved", "high water", "waste", "fragmentation");
    for (const measure::AllocatorUse& allocator : play.allocators)
        text += fmt::format(
            kRow, printable(allocator.name), short_bytes(allocator.reserved_bytes),
            short_bytes(allocator.high_water_bytes), short_bytes(allocator.waste_bytes),
            allocator.fragmentation ? fmt::format("{:.0f}%", 100 * *allocator.fragmentation) : "-");
    return text;
}

std::string titled_stack(std::string_view title, const std::vector<SourcePlace>& stack) {
    if (stack.empty()) return {};
    std::string text = fmt::format("  {}\n", printable(title));
    for (const auto& [function, file, line] : stack | std::views::take(kCallsShown))
        text += printable(file.empty() ? "    " + function
                                       : fmt::format("    {} at {}:{}", function, file, line)) +
                '\n';
    return text;
}

std::string describe_memory_problems(const TrackedPlay& play) {
    std::string text;
    for (const std::string& problem : play.problems) text += fmt::format("FAILED: {}\n", printable(problem));
    std::size_t shown = 0;
    for (const measure::BadFreeSite& bad : play.bad_frees) {
        if (shown++ >= kStacksShown) break;
        text += titled_stack(fmt::format("The {} free:", bad.kind), bad.stack);
        if (bad.freed_at) text += titled_stack("The first free:", *bad.freed_at);
        if (bad.allocated_at) text += titled_stack("The allocation:", *bad.allocated_at);
    }
    for (const measure::AllocationSite& leak : play.leaked) {
        if (shown++ >= kStacksShown) break;
        text += titled_stack(fmt::format("The leak of {}, from tick {}:", short_bytes(leak.bytes), leak.tick),
                             leak.stack);
    }
    return text;
}

std::string describe_memory(const measure::MemoryResult& result) {
    std::string text;
    if (!result.method.sees_heap)
        text =
            "This build leaves new and delete to its sanitizer: only Lua and our own allocators are seen.\n";
    for (const TrackedPlay& play : result.plays) {
        if (!text.empty()) text += '\n';
        text += fmt::format("{}: peak {} in tick {} (resident {}), {} in {}, {} leaked\n",
                            printable(play.name), short_bytes(play.peak_bytes), play.peak_tick,
                            short_bytes(play.resident.peak_bytes), counted(play.allocations, "allocation"),
                            counted(play.ticks, "tick"), short_bytes(play.leaked_bytes));
        text += memory_tables(play) + describe_memory_problems(play);
    }
    return text;
}

}  // namespace

Forms forms_of(const measure::MemoryResult& result) {
    return forms_of_plays(result, describe_memory, "memory", "memory");
}

}  // namespace redoubt::report
