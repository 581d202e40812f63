#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <unistd.h>

#include "core/io/text.hpp"
#include "sim/tools/measure/wording.hpp"
#include "sim/tools/memory/memory.hpp"

namespace redoubt::measure {
namespace {

using memory::BadFree;
using memory::Findings;
using memory::SiteFindings;
using Sites = std::vector<const SiteFindings*>;

constexpr std::size_t kMaxLargest = 20;
constexpr std::size_t kMaxLeaks = 50;
constexpr std::size_t kMaxDrawnByFigure = 150;
constexpr std::size_t kMaxNodes = 5000;
constexpr std::string_view kMeasuringFile = "sim/tools/memory/memory.cpp";

/// Our own files are named from the root of the tree.
bool is_standard(const SourcePlace& place) {
    if (!place.file.empty()) return place.file.find("include/c++/") != std::string::npos;
    return place.function.starts_with("std::") || place.function.starts_with("void std::");
}

/// Templates and lambdas have names of many kilobytes.
std::string short_name(std::string_view function) {
    std::string name;
    int depth = 0;
    for (const char c : function) {
        const bool is_operator = depth == 0 && name.ends_with("operator");
        if ((c == '<' || c == '(') && !is_operator)
            ++depth;
        else if ((c == '>' || c == ')') && depth > 0)
            --depth;
        else if (depth == 0)
            name += c;
    }
    name = replace_all(replace_all(name, "redoubt::", ""), "[abi:cxx11]", "");
    return name.empty() ? "lambda" : name;
}

std::vector<SourcePlace> places_in(StackFrame frame) {
    if (frame.places.empty()) frame.places.emplace_back();
    std::erase_if(frame.places, is_standard);
    const std::string address = fmt::format("{}+{:#x}", split(frame.module, '/').back(), frame.offset);
    for (SourcePlace& place : frame.places)
        place.function = place.function.empty() ? address : short_name(place.function);
    return std::move(frame.places);
}

/// Puts names to stacks of this process.
class StackNames {
public:
    /// Looks up all their addresses at once.
    explicit StackNames(std::span<const memory::Stack* const> stacks) {
        std::vector<std::uintptr_t> addresses;
        for (const memory::Stack* stack : stacks) {
            for (const std::uintptr_t address : *stack) {
                if (places_.try_emplace(address).second) addresses.push_back(address);
            }
        }
        for (const StackFrame& frame : symbolize(getpid(), addresses))
            places_[frame.address] = places_in(frame);
    }

    /// The calls of one of them, innermost first, without the standard library's and those that led to the
    /// measurement.
    std::vector<SourcePlace> of(const memory::Stack& stack) const {
        std::vector<SourcePlace> calls;
        for (const std::uintptr_t address : stack) {
            for (const SourcePlace& place : places_.at(address)) {
                if (place.file.ends_with(kMeasuringFile) && !calls.empty()) return calls;
                calls.push_back(place);
            }
        }
        return calls;
    }

private:
    std::map<std::uintptr_t, std::vector<SourcePlace>> places_;
};

std::string describe_innermost(std::span<const SourcePlace> calls) {
    if (calls.empty()) return "an unknown place";
    const SourcePlace& call = calls.front();
    return call.file.empty() ? call.function : fmt::format("{} ({}:{})", call.function, call.file, call.line);
}

/// Those with the most of a figure, if they have any. Of equals, the one that was used first comes first.
Sites top(const Findings& found, std::size_t most, auto figure) {
    Sites sites;
    for (const SiteFindings& site : found.sites) {
        if (figure(site) > 0) sites.push_back(&site);
    }
    std::ranges::sort(sites, {}, [&](const SiteFindings* site) { return std::pair(-figure(*site), site); });
    sites.resize(std::min(sites.size(), most));
    return sites;
}

/// The sites that the flame graph follows to their ends. The others count for their tag alone.
std::set<const SiteFindings*> sites_to_draw(const Findings& found) {
    using memory::Account;
    std::set<const SiteFindings*> drawn;
    for (const auto figure :
         {&Account::at_peak_bytes, &Account::allocations, &Account::allocated_bytes, &Account::live_bytes}) {
        const Sites sites =
            top(found, kMaxDrawnByFigure, [&](const SiteFindings& site) { return site.*figure; });
        drawn.insert(sites.begin(), sites.end());
    }
    return drawn;
}

std::vector<CallUse> flame_graph(const Findings& found, const std::set<const SiteFindings*>& drawn,
                                 const StackNames& names) {
    std::vector<CallUse> nodes;
    std::map<std::tuple<int, std::string, std::string, int>, int> indices;
    for (const SiteFindings& site : found.sites) {
        std::vector<SourcePlace> calls =
            drawn.contains(&site) ? names.of(site.site.stack) : std::vector<SourcePlace>();
        calls.push_back({found.tags[site.tag].name});
        std::ranges::reverse(calls);
        int parent = -1;
        for (const auto& [function, file, line] : calls) {
            const std::tuple key{parent, function, file, line};
            if (parent >= 0 && nodes.size() >= kMaxNodes && !indices.contains(key)) break;
            const auto [entry, is_new] = indices.try_emplace(key, static_cast<int>(nodes.size()));
            if (is_new) nodes.push_back({{}, parent, function, file, line});
            parent = entry->second;
            nodes[parent].at_peak_bytes += site.at_peak_bytes;
            nodes[parent].allocations += site.allocations;
            nodes[parent].allocated_bytes += site.allocated_bytes;
            nodes[parent].live_bytes += site.live_bytes;
        }
    }
    return nodes;
}

BadFreeSite bad_free_site(const BadFree& bad, const StackNames& names) {
    BadFreeSite site{"foreign", bad.tick, bad.site.thread, names.of(bad.site.stack)};
    if (bad.kind == BadFree::Kind::foreign) return site;
    site.kind = "double";
    site.bytes = bad.bytes;
    site.allocated_at = names.of(bad.allocated_at);
    site.freed_at = names.of(bad.freed_at);
    return site;
}

}  // namespace

void add_sites(TrackedPlay& play, const Findings& found) {
    const std::set<const SiteFindings*> drawn = sites_to_draw(found);
    const Sites largest =
        top(found, kMaxLargest, [](const SiteFindings& site) { return site.largest_bytes; });
    // A leaked block may be empty.
    const Sites leaks = top(found, kMaxLeaks, [](const SiteFindings& site) {
        return site.live_blocks == 0 ? 0 : site.live_bytes + 1;
    });
    std::vector<const memory::Stack*> stacks;
    for (const Sites& sites : {Sites(drawn.begin(), drawn.end()), largest, leaks}) {
        for (const SiteFindings* site : sites) stacks.push_back(&site->site.stack);
    }
    for (const BadFree& bad : found.bad_frees)
        stacks.insert(stacks.end(), {&bad.site.stack, &bad.allocated_at, &bad.freed_at});
    const StackNames names(stacks);

    const auto named = [&](const SiteFindings& from, std::int64_t bytes, std::int64_t blocks,
                           std::int64_t tick) {
        const auto& [stack, tag, thread] = from.site;
        return AllocationSite{bytes, blocks, tick, found.tags[from.tag].name, thread, names.of(stack)};
    };
    play.detail->tree = flame_graph(found, drawn, names);
    for (const SiteFindings* site : largest)
        play.detail->largest.push_back(named(*site, site->largest_bytes, 0, site->largest_tick));
    for (const BadFree& each : found.bad_frees) {
        const BadFreeSite& bad = play.bad_frees.emplace_back(bad_free_site(each, names));
        play.problems.push_back(fmt::format("{} free in tick {} at {}", bad.freed_at ? "double" : "invalid",
                                            bad.tick, describe_innermost(bad.stack)));
    }
    play.leak_sites = std::ranges::count_if(found.sites, &SiteFindings::live_blocks);
    for (const SiteFindings* site : leaks) {
        const AllocationSite& leak =
            play.leaked.emplace_back(named(*site, site->live_bytes, site->live_blocks, site->oldest_tick));
        play.problems.push_back(fmt::format("leaked {} in {} at {}", short_bytes(leak.bytes),
                                            counted(leak.blocks, "block"), describe_innermost(leak.stack)));
    }
}

}  // namespace redoubt::measure
