#include "report/abridge.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "core/io/json_copy.hpp"

namespace redoubt::report {
namespace {

/// The members that make up nearly all of a play's size.
constexpr std::array<std::string_view, 4> kBulkOfProfile{"series", "wave_starts", "timeline", "picture"};
constexpr std::array<std::string_view, 4> kBulkOfMemory{"series", "wave_starts", "tree", "largest"};

/// Copies an object's members, apart from those for which `is_dealt_with(key, value)` is true.
void copy_members_unless(json::Writer& out, Node object, const auto& is_dealt_with) {
    object.for_each_member([&](Node key, Node value) {
        if (!is_dealt_with(key.raw(), value)) value.write(out.key(key.raw()));
    });
}

std::string abridged_play(Node play, std::span<const std::string_view> bulk) {
    const auto is_bulk = [&](std::string_view key, Node /*value*/) {
        return std::ranges::count(bulk, key) > 0;
    };
    return json::object_text([&](json::Writer& out) {
        out.member("abridged", true);
        copy_members_unless(out, play, [&](std::string_view key, Node value) {
            if (key != "worst") return is_bulk(key, value);
            out.key(key).array([&] {
                value.for_each_item(
                    [&](Node tick) { out.object([&] { copy_members_unless(out, tick, is_bulk); }); });
            });
            return true;
        });
    });
}

/// The indices of the plays, from the one that a reader is likeliest to open.
std::vector<std::size_t> by_interest(std::span<const Node> plays, Node gate) {
    std::set<std::string_view> worse;
    gate["subjects"].for_each_item([&](Node subject) {
        if (subject["verdict"].raw() == "worse") worse.insert(subject["name"].raw());
    });
    std::vector<std::size_t> order(plays.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) {
        const Node play = plays[index];
        const bool is_fine =
            !play["failure"] && play["problems"].size() == 0 && !worse.contains(play["name"].raw());
        const Node cost = play["tick_ns"] ? play["tick_ns"]["max"] : play["peak_bytes"];
        return std::tuple(is_fine, is_fine ? -cost.number() : 0, index);
    });
    return order;
}

}  // namespace

std::string abridge_plays(Node result, std::size_t most_bytes) {
    const auto& bulk = result["command"].raw() == "profile" ? kBulkOfProfile : kBulkOfMemory;
    std::string text = json::object_text([&](json::Writer& out) {
        copy_members_unless(out, result, [](std::string_view key, Node /*value*/) { return key == "plays"; });
    });
    std::vector<Node> plays;
    std::vector<std::string> texts;
    std::size_t bytes = text.size();
    result["plays"].for_each_item([&](Node play) {
        plays.push_back(play);
        bytes += texts.emplace_back(abridged_play(play, bulk)).size();
    });
    const std::vector<std::size_t> order = by_interest(plays, result["gate"]);
    for (const std::size_t index : order) {
        std::string whole = json::object_text([&](json::Writer& out) { plays[index].write_members(out); });
        bytes = bytes - texts[index].size() + whole.size();
        if (bytes > most_bytes && index != order.front()) break;
        texts[index] = std::move(whole);
    }
    json::append_members(text, json::object_text([&](json::Writer& out) {
                             out.key("plays").array([&] {
                                 for (const std::string& play : texts) out.literal(play);
                             });
                         }));
    return text;
}

}  // namespace redoubt::report
