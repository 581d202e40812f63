#include "cli/memory/sites_json.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "cli/memory/places.hpp"
#include "report/amounts.hpp"

namespace redoubt::cli {
namespace {

using memory::BadFree;
using memory::Findings;
using memory::SiteFindings;
using Sites = std::vector<const SiteFindings*>;

constexpr std::size_t kMaxLargest = 20;
constexpr std::size_t kMaxLeaks = 50;
constexpr std::size_t kMaxDrawnByFigure = 150;
constexpr std::size_t kMaxNodes = 5000;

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
            top(found, kMaxDrawnByFigure, [&](const SiteFindings& site) { return site.account.*figure; });
        drawn.insert(sites.begin(), sites.end());
    }
    return drawn;
}

class FlameGraph {
public:
    /// `calls` has the outermost first.
    void add(const std::vector<SourcePlace>& calls, const memory::Account& account) {
        int parent = -1;
        for (const SourcePlace& call : calls) {
            const Key key{parent, call.function, call.file, call.line};
            if (parent >= 0 && nodes_.size() >= kMaxNodes && !indices_.contains(key)) return;
            const auto [entry, is_new] = indices_.try_emplace(key, static_cast<int>(nodes_.size()));
            if (is_new) nodes_.push_back({parent, call});
            parent = entry->second;
            memory::Account& sum = nodes_[parent].sum;
            sum.at_peak_bytes += account.at_peak_bytes;
            sum.allocations += account.allocations;
            sum.allocated_bytes += account.allocated_bytes;
            sum.live_bytes += account.live_bytes;
        }
    }

    void write(json::Writer& out) const {
        for (const Node& node : nodes_) {
            out.object([&] {
                out.member("parent", node.parent);
                out.member("name", node.call.function);
                out.member("file", node.call.file);
                out.member("line", node.call.line);
                out.member("at_peak_bytes", node.sum.at_peak_bytes);
                out.member("allocations", node.sum.allocations);
                out.member("allocated_bytes", node.sum.allocated_bytes);
                out.member("leaked_bytes", node.sum.live_bytes);
            });
        }
    }

private:
    using Key = std::tuple<int, std::string, std::string, int>;

    struct Node {
        int parent;
        SourcePlace call;
        memory::Account sum{};
    };

    std::vector<Node> nodes_;
    std::map<Key, int> indices_;
};

struct SiteWriter {
    json::Writer& out;
    const Findings& found;
    const Places& places;

    void stack(std::string_view key, const memory::Stack& calls) const {
        out.key(key).array([&] {
            for (const SourcePlace& place : places.of(calls)) {
                out.object([&] {
                    out.member("function", place.function);
                    out.member("file", place.file);
                    out.member("line", place.line);
                });
            }
        });
    }

    void tree(const std::set<const SiteFindings*>& drawn) const {
        FlameGraph graph;
        for (const SiteFindings& site : found.sites) {
            std::vector<SourcePlace> calls;
            if (drawn.contains(&site)) calls = places.of(site.site.stack);
            calls.push_back({std::string(found.tags[site.tag].name)});
            std::ranges::reverse(calls);
            graph.add(calls, site.account);
        }
        out.key("tree").array([&] { graph.write(out); });
    }

    void list(std::string_view key, const Sites& sites, auto write_figures) const {
        out.key(key).array([&] {
            for (const SiteFindings* site : sites) {
                out.object([&] {
                    write_figures(*site);
                    out.member("tag", found.tags[site->tag].name);
                    out.member("thread", site->site.thread);
                    stack("stack", site->site.stack);
                });
            }
        });
    }

    void bad_free(const BadFree& bad) const {
        out.member("kind", bad.kind == BadFree::Kind::twice ? "double" : "foreign");
        out.member("tick", bad.tick);
        out.member("thread", bad.site.thread);
        stack("stack", bad.site.stack);
        if (bad.kind != BadFree::Kind::twice) return;
        out.member("bytes", bad.bytes);
        stack("allocated_at", bad.allocated_at);
        stack("freed_at", bad.freed_at);
    }
};

std::vector<std::string> describe_problems(const Findings& found, const Sites& leaks, const Places& places) {
    std::vector<std::string> problems;
    problems.reserve(found.bad_frees.size() + leaks.size());
    for (const BadFree& bad : found.bad_frees)
        problems.push_back(fmt::format("{} free in tick {} at {}",
                                       bad.kind == BadFree::Kind::twice ? "double" : "foreign", bad.tick,
                                       places.describe(bad.site.stack)));
    for (const SiteFindings* leak : leaks)
        problems.push_back(fmt::format("leaked {} in {} block{} at {}",
                                       report::short_bytes(static_cast<double>(leak->account.live_bytes)),
                                       leak->live_blocks, leak->live_blocks == 1 ? "" : "s",
                                       places.describe(leak->site.stack)));
    return problems;
}

}  // namespace

std::vector<std::string> write_sites(json::Writer& out, const Findings& found) {
    const std::set<const SiteFindings*> drawn = sites_to_draw(found);
    const Sites largest =
        top(found, kMaxLargest, [](const SiteFindings& site) { return site.largest_bytes; });
    // A leaked block may be empty.
    const Sites leaks = top(found, kMaxLeaks, [](const SiteFindings& site) {
        return site.live_blocks == 0 ? 0 : site.account.live_bytes + 1;
    });
    std::vector<const memory::Stack*> stacks;
    for (const Sites& sites : {Sites(drawn.begin(), drawn.end()), largest, leaks}) {
        for (const SiteFindings* site : sites) stacks.push_back(&site->site.stack);
    }
    for (const BadFree& bad : found.bad_frees)
        stacks.insert(stacks.end(), {&bad.site.stack, &bad.allocated_at, &bad.freed_at});
    const Places places(stacks);

    const SiteWriter write{out, found, places};
    write.tree(drawn);
    write.list("largest", largest, [&](const SiteFindings& site) {
        out.member("bytes", site.largest_bytes);
        out.member("tick", site.largest_tick);
    });
    out.member("leak_sites", std::ranges::count_if(found.sites, &SiteFindings::live_blocks));
    write.list("leaked", leaks, [&](const SiteFindings& site) {
        out.member("bytes", site.account.live_bytes);
        out.member("blocks", site.live_blocks);
        out.member("tick", site.oldest_tick);
    });
    out.key("bad_frees").array([&] {
        for (const BadFree& bad : found.bad_frees) out.object([&] { write.bad_free(bad); });
    });
    return describe_problems(found, leaks, places);
}

}  // namespace redoubt::cli
