#include "cli/memory/result.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "cli/memory/sites_json.hpp"
#include "core/io/json_lists.hpp"
#include "report/amounts.hpp"
#include "report/result.hpp"

namespace redoubt::cli {
namespace {

using memory::Account;

/// The indices of the tags that were used, by their peaks.
std::vector<std::size_t> tag_order(const std::vector<memory::TagFindings>& tags) {
    std::vector<std::size_t> order;
    for (std::size_t tag = 0; tag < tags.size(); ++tag) {
        if (tags[tag].account.allocations > 0) order.push_back(tag);
    }
    std::ranges::sort(
        order, {}, [&](std::size_t tag) { return std::pair(-tags[tag].account.peak_bytes, tags[tag].name); });
    return order;
}

void write_account(json::Writer& out, const Account& account) {
    out.member("peak_bytes", account.peak_bytes);
    out.member("leaked_bytes", account.live_bytes);
    out.member("allocations", account.allocations);
    out.member("allocated_bytes", account.allocated_bytes);
}

double ratio(auto part, auto whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::int64_t most_of(const MemoryUseOfPlay& use, const auto& figure) {
    std::int64_t most = 0;
    for (const MemoryPoint& point : use.points)
        most = std::max(most, static_cast<std::int64_t>(std::invoke(figure, point)));
    return most;
}

void write_series(json::Writer& out, const MemoryUseOfPlay& use) {
    const auto column = [&](std::string_view key, const auto& figure) {
        out.key(key).array([&] {
            for (const MemoryPoint& point : use.points) out.value(std::invoke(figure, point));
        });
    };
    out.member("ticks_per_point", use.ticks_per_point);
    write_each(out, "tags", tag_order(use.found.tags), [&](std::size_t tag) {
        out.member("name", use.found.tags[tag].name);
        column("bytes", [&](const MemoryPoint& point) { return point.fullest.by_tag[tag]; });
    });
    column("live_bytes", [](const MemoryPoint& point) { return point.fullest.bytes; });
    column("resident_bytes", &MemoryPoint::resident_bytes);
    column("allocations", &MemoryPoint::allocations);
    column("max_allocations", &MemoryPoint::max_allocations);
    for (std::size_t i = 0; i < Population::kKinds.size(); ++i)
        column(Population::kKinds[i], [&](const MemoryPoint& point) { return point.most.counts[i]; });
}

void write_allocator(json::Writer& out, const AllocatorUse& allocator) {
    const auto& [name, last, fullest, tick] = allocator;
    out.member("name", name);
    out.member("kind", last.kind);
    out.member("reserved_bytes", last.reserved);
    out.member("high_water_bytes", last.high_water);
    out.member("waste_bytes", last.reserved - last.high_water);
    if (fullest.used == 0) {
        // It was empty between all ticks, as an arena is, so it has no room that its use has cut up.
        for (const char* key : {"used_bytes", "stranded_bytes", "fragmentation", "tick"}) out.key(key).null();
        return;
    }
    out.member("used_bytes", fullest.used);
    out.member("stranded_bytes", fullest.stranded);
    out.member("fragmentation", ratio(fullest.stranded, fullest.reserved - fullest.used));
    out.member("tick", tick.raw);
}

void write_entity(json::Writer& out, const MemoryUseOfPlay& use, std::size_t kind) {
    const std::int64_t count =
        most_of(use, [&](const MemoryPoint& point) { return point.most.counts[kind]; });
    const auto tag = std::ranges::find(use.found.tags, Population::kKinds[kind], &memory::TagFindings::name);
    const std::int64_t bytes = tag == use.found.tags.end() ? 0 : tag->account.peak_bytes;
    out.member("name", Population::kKinds[kind]);
    out.member("peak_count", count);
    out.member("peak_bytes", bytes);
    if (count == 0)
        out.key("bytes_each").null();
    else
        out.member("bytes_each", ratio(bytes, count));
}

void write_totals(json::Writer& out, const MemoryUseOfPlay& use) {
    const memory::Findings& found = use.found;
    out.member("ticks", use.ticks);
    write_account(out, found.whole);
    out.member("peak_tick", found.peak_tick);
    out.key("resident").object([&] {
        out.member("start_bytes", use.resident_at_start);
        out.member("peak_bytes", most_of(use, &MemoryPoint::resident_bytes));
        out.member("tracker_bytes", found.own_bytes);
    });
    out.key("allocations_per_tick").object([&] {
        out.member("mean", ratio(found.whole.allocations, use.ticks));
        out.member("max", use.max_allocations);
        out.member("max_tick", use.busiest_tick.raw);
        out.member("quiet_ticks", use.quiet_ticks);
    });
    write_each(out, "tags", tag_order(found.tags), [&](std::size_t tag) {
        out.member("name", found.tags[tag].name);
        write_account(out, found.tags[tag].account);
        out.member("at_peak_bytes", found.tags[tag].account.at_peak_bytes);
    });
}

}  // namespace

bool write_memory_use(json::Writer& out, const MemoryUseOfPlay& use, std::optional<std::int64_t> max_bytes) {
    report::StoredResult::ours(use.subject).root().write_members(out);
    write_totals(out, use);
    out.key("series").object([&] { write_series(out, use); });
    use.wave_starts.write(out);
    write_each(out, "allocators", use.allocators,
               [&](const AllocatorUse& allocator) { write_allocator(out, allocator); });
    out.key("entities").array([&] {
        for (std::size_t kind = 0; kind < Population::kKinds.size(); ++kind)
            out.object([&] { write_entity(out, use, kind); });
    });

    std::vector<std::string> problems = write_sites(out, use.found);
    if (const std::int64_t peak = use.found.whole.peak_bytes; max_bytes && peak > *max_bytes)
        problems.push_back(fmt::format("the peak of {} in tick {} is {} over --max-bytes",
                                       report::short_bytes(static_cast<double>(peak)), use.found.peak_tick,
                                       report::short_bytes(static_cast<double>(peak - *max_bytes))));
    if (use.failure) problems.push_back(*use.failure);
    write_values(out.key("problems"), problems);
    return problems.empty();
}

}  // namespace redoubt::cli
