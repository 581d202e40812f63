#include "report/memory/text.hpp"

#include <fmt/format.h>

#include "report/amounts.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

constexpr std::size_t kMaxStacks = 3;
constexpr std::size_t kMaxCalls = 8;

std::string bytes(Node figure) { return short_bytes(figure.number()); }

std::string describe_tags(Node play) {
    constexpr std::string_view kRow = "  {:<14}{:>12}{:>13}{:>13}{:>20}\n";
    std::string text = fmt::format(kRow, "tag", "own peak", "at the peak", "allocations", "bytes per entity");
    play["tags"].for_each_item([&](Node tag) {
        std::string each = "-";
        play["entities"].for_each_item([&](Node entity) {
            if (entity["name"].raw() == tag["name"].raw() && entity["bytes_each"])
                each = fmt::format("{:.1f}", entity["bytes_each"].number());
        });
        text += fmt::format(kRow, tag["name"].text(), bytes(tag["peak_bytes"]), bytes(tag["at_peak_bytes"]),
                            tag["allocations"].integer(), each);
    });
    return text;
}

std::string describe_allocators(Node play) {
    constexpr std::string_view kRow = "  {:<14}{:>12}{:>13}{:>13}{:>20}\n";
    std::string text = fmt::format(kRow, "allocator", "reserved", "high water", "waste", "fragmentation");
    play["allocators"].for_each_item([&](Node allocator) {
        text += fmt::format(kRow, allocator["name"].text(), bytes(allocator["reserved_bytes"]),
                            bytes(allocator["high_water_bytes"]), bytes(allocator["waste_bytes"]),
                            allocator["fragmentation"]
                                ? fmt::format("{:.0f}%", 100 * allocator["fragmentation"].number())
                                : "-");
    });
    return text;
}

std::string describe_stack(std::string_view title, Node stack) {
    if (stack.size() == 0) return {};
    std::string text = fmt::format("  {}\n", title);
    std::size_t shown = 0;
    stack.for_each_item([&](Node call) {
        if (shown++ >= kMaxCalls) return;
        text += fmt::format("    {}", call["function"].text());
        if (!call["file"].raw().empty())
            text += fmt::format(" at {}:{}", call["file"].text(), call["line"].integer());
        text += '\n';
    });
    return text;
}

std::string describe_problems(Node play) {
    std::string text;
    play["problems"].for_each_item(
        [&](Node problem) { text += fmt::format("FAILED: {}\n", problem.text()); });
    std::size_t shown = 0;
    play["bad_frees"].for_each_item([&](Node bad) {
        if (shown++ >= kMaxStacks) return;
        text += describe_stack(fmt::format("The {} free:", bad["kind"].text()), bad["stack"]);
        text += describe_stack("The first free:", bad["freed_at"]);
        text += describe_stack("The allocation:", bad["allocated_at"]);
    });
    play["leaked"].for_each_item([&](Node leak) {
        if (shown++ >= kMaxStacks) return;
        text += describe_stack(
            fmt::format("The leak of {}, from tick {}:", bytes(leak["bytes"]), leak["tick"].integer()),
            leak["stack"]);
    });
    return text;
}

std::string describe_use(Node play) {
    return fmt::format("{}: peak {} in tick {} (resident {}), {} in {}, {} leaked\n", play["name"].text(),
                       bytes(play["peak_bytes"]), play["peak_tick"].integer(),
                       bytes(play["resident"]["peak_bytes"]),
                       counted(play["allocations"].integer(), "allocation"),
                       counted(play["ticks"].integer(), "tick"), bytes(play["leaked_bytes"])) +
           describe_tags(play) + describe_allocators(play) + describe_problems(play);
}

}  // namespace

std::string describe_memory(Node result) {
    std::string text;
    if (!result["sees_heap"])
        text =
            "This build leaves new and delete to its sanitizer: only Lua and our own allocators are seen.\n";
    result["plays"].for_each_item(
        [&](Node play) { text += (text.empty() ? "" : "\n") + describe_use(play); });
    return text;
}

}  // namespace redoubt::report
