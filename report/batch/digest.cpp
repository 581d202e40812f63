#include "report/batch/digest.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "report/play_text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {
namespace {

using Remark = std::optional<std::string>;

bool has_moved(Node result, std::string_view key) {
    return result["previous"] && result["previous"][key].text() != result[key].text();
}

std::string describe_move(Node result, std::string_view key) {
    return fmt::format("{} -> {}", result["previous"][key].text(), result[key].text());
}

Remark if_fixed(Node result) { return result["fixed"] ? Remark("") : std::nullopt; }
Remark if_updated(Node result) { return result["updated"] ? Remark("") : std::nullopt; }

Remark if_flipped(Node result) {
    if (!has_moved(result, "outcome")) return std::nullopt;
    return fmt::format("{} at {}", describe_move(result, "outcome"),
                       describe_tick({result["tick"].integer()}));
}

Remark if_home_hp_moved(Node result) {
    return has_moved(result, "home_hp") ? Remark(describe_move(result, "home_hp")) : std::nullopt;
}

Remark if_newly_refused(Node result) {
    const std::int64_t count = result["newly_refused"].integer();
    if (count <= 0) return std::nullopt;
    std::string first;
    result["newly_refused_commands"].for_each_item([&](Node command) {
        if (first.empty()) first = (count == 1 ? ", at " : ", first at ") + describe_command(command);
    });
    return counted(count, "command") + first;
}

Remark if_map_changed(Node result) {
    Remark remark;
    result["changed"].for_each_item([&](Node part) {
        if (part.raw() == "map") remark = "";
    });
    return remark;
}

Remark if_unplayed(Node result) {
    const std::int64_t count = result["unplayed"].integer();
    return count > 0 ? Remark(counted(count, "command")) : std::nullopt;
}

/// Lists the replays that `remark_on` has something for. Its title gets their number.
Listing list_replays(Node batch, std::string_view title, Remark (*remark_on)(Node), std::size_t most) {
    Listing listing;
    batch["results"].for_each_item([&](Node result) {
        const Remark remark = remark_on(result);
        if (remark && listing.items.size() < most)
            listing.items.push_back({result["file"].text(), *remark});
        else if (remark)
            ++listing.left_out;
    });
    listing.title = fmt::format("{} ({})", title, listing.items.size() + listing.left_out);
    return listing;
}

Listing list_known(Node batch, std::size_t most) {
    Listing listing{fmt::format("Known failures ({})", batch["known_failures"].integer())};
    for (const FailureGroup& group : failure_groups(batch, Novelty::known)) {
        const std::string others =
            group.others.empty() ? "" : fmt::format(" (and {} like it)", group.others.size());
        if (listing.items.size() < most)
            listing.items.push_back({group.example["file"].text(), group.example["cause"].text() + others});
        else
            listing.left_out += group.others.size() + 1;
    }
    return listing;
}

/// "176,496 ticks".
std::string counted_in_thousands(std::int64_t count, std::string_view noun) {
    std::string text = counted(count, noun);
    for (std::size_t digits = text.find(' '); count > 0 && digits > 3;) text.insert(digits -= 3, 1, ',');
    return text;
}

}  // namespace

bool is_unfinished(Node result) { return result["status"].raw() == "skipped" && !result["error"]; }

std::vector<FailureGroup> failure_groups(Node batch, Novelty novelty) {
    const auto is_wanted = [&](Node node) {
        return static_cast<bool>(node["known"]) == (novelty == Novelty::known);
    };
    std::map<std::string, std::vector<Node>> by_cause;
    batch["results"].for_each_item([&](Node result) {
        if (result["status"].raw() != "passed" && !is_unfinished(result) && is_wanted(result))
            by_cause[result["cause"].text()].push_back(result);
    });
    std::vector<FailureGroup> groups;
    batch["groups"].for_each_item([&](Node group) {
        if (!is_wanted(group)) return;
        std::vector<Node>& members = by_cause[group["cause"].text()];
        const auto example = std::ranges::find(members, group["example_index"].integer(),
                                               [](Node result) { return result["index"].integer(); });
        if (example == members.end()) return;
        groups.push_back({*example});
        members.erase(example);
        groups.back().others.swap(members);
    });
    return groups;
}

std::string describe_kind(Node result) {
    const std::string place = result["place"].text();
    return result["status"].text() + (place.empty() ? "" : " in " + place);
}

std::string describe_failure(Node result) {
    const Node failure = result["failure"];
    return (failure["tick"] ? describe_tick({failure["tick"].integer()}) + ": " : "") +
           failure["message"].text();
}

std::vector<Listing> listings_of(Node batch, std::size_t most) {
    std::vector<Listing> listings{
        list_known(batch, most),
        list_replays(batch, "Known failures that now pass; remove them from the list", if_fixed,
                     std::numeric_limits<std::size_t>::max()),
        list_replays(batch, "Updated", if_updated, most),
        list_replays(batch, "Plays on a changed map", if_map_changed, most),
        list_replays(batch, "Outcomes that changed", if_flipped, most),
        list_replays(batch, "Home hp that moved", if_home_hp_moved, most),
        list_replays(batch, "Plays with commands now refused", if_newly_refused, most),
        list_replays(batch, "Plays that ended before their last commands", if_unplayed, most)};
    std::erase_if(listings, [](const Listing& listing) { return listing.items.empty(); });
    return listings;
}

std::string verdict_of(Node batch) {
    if (batch["interrupted"]) return "INTERRUPTED";
    return batch["ok"] ? "passed" : "FAILED";
}

std::string describe_counts(Node batch) {
    const std::int64_t total = batch["total"].integer();
    std::int64_t unfinished = 0;
    batch["results"].for_each_item([&](Node result) { unfinished += is_unfinished(result) ? 1 : 0; });
    std::string text =
        fmt::format("{} of {} passed, {} failed", batch["passed"].integer(), counted(total, "replay"),
                    std::max(batch["failed"].integer(), unfinished) - unfinished);
    if (unfinished > 0) text += fmt::format(", {} skipped", unfinished);
    if (const std::int64_t known = batch["known_failures"].integer(); known > 0)
        text += ", " + counted(known, "known failure");
    if (const Node shard = batch["shard"])
        text += fmt::format(" (shard {} of {})", shard["index"].integer(), shard["count"].integer());
    else if (const std::int64_t all = batch["corpus"]["total"].integer(); total < all)
        text += fmt::format(" (a part of {})", counted(all, "replay"));
    return text;
}

std::vector<std::string> describe_effort(Node batch) {
    std::vector<std::string> lines;
    if (const Node changes = batch["changes"])
        lines.push_back(fmt::format("{} compared with the recording, {} changed",
                                    counted(changes["compared"].integer(), "outcome"),
                                    changes["flipped"].integer()));
    const std::int64_t bare = batch["without_expectations"].integer();
    lines.push_back(fmt::format("{} played and {} checked in {:.2f} s; {} {} no expectation",
                                counted_in_thousands(batch["ticks"].integer(), "tick"),
                                counted_in_thousands(batch["checked"].integer(), "checkpoint"),
                                batch["timing"]["seconds"].number(), counted(bare, "replay"),
                                bare == 1 ? "carries" : "carry"));
    return lines;
}

}  // namespace redoubt::report
