#include "report/batch/batch.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/io/json_copy.hpp"
#include "core/io/json_lists.hpp"
#include "report/batch/cause.hpp"
#include "report/result.hpp"

namespace redoubt::report {
namespace {

/// The failures of one cause.
struct Group {
    std::int64_t count = 0;
    Brevity brevity{};
    const BatchRow* example = nullptr;
};

struct Totals {
    std::int64_t passed = 0;
    std::int64_t failed = 0;
    std::int64_t known = 0;
    std::int64_t fixed = 0;
    std::int64_t updated = 0;
    std::int64_t ticks = 0;
    std::int64_t checked = 0;
    std::int64_t unplayed = 0;
    std::int64_t without_expectations = 0;
    std::int64_t compared = 0;
    std::int64_t flipped = 0;
    std::int64_t home_hp_moved = 0;
    std::int64_t newly_refused = 0;
    std::set<std::string> ignored_keys{};
    std::map<std::string, std::int64_t> statuses{};
    std::map<std::pair<bool, std::string>, Group> groups{};  ///< By whether they are known, and by cause.
};

bool has_passed(Node result) { return result["status"].text() == "passed"; }

void count_if(bool condition, std::int64_t& counter) { counter += condition ? 1 : 0; }

void add_changes(Totals& totals, Node result) {
    const Node previous = result["previous"];
    if (!previous) return;
    ++totals.compared;
    count_if(previous["outcome"].text() != result["outcome"].text(), totals.flipped);
    count_if(previous["home_hp"].text() != result["home_hp"].text(), totals.home_hp_moved);
    count_if(result["newly_refused"].integer() > 0, totals.newly_refused);
}

void add_failure(Totals& totals, Node result, const BatchRow& row) {
    const bool is_known = static_cast<bool>(result["known"]);
    ++(is_known ? totals.known : totals.failed);
    Group& group = totals.groups[{is_known, result["cause"].text()}];
    const Brevity brevity = brevity_of(result);
    if (group.count++ > 0 && brevity >= group.brevity) return;
    group.brevity = brevity;
    group.example = &row;
}

Totals totals_of(const Batch& batch) {
    Totals totals;
    for (const BatchRow& row : batch.rows) {
        const StoredResult parsed = StoredResult::ours(row.result);
        const Node result = parsed.root();
        ++totals.statuses[result["status"].text()];
        totals.ticks += result["tick"].integer() - result["start_tick"].integer();
        totals.checked += result["checked"].integer();
        totals.unplayed += result["unplayed"].integer();
        count_if(static_cast<bool>(result["fixed"]), totals.fixed);
        count_if(static_cast<bool>(result["updated"]), totals.updated);
        count_if(result["expectations"].text() == "0", totals.without_expectations);
        result["ignored_keys"].for_each_item([&](Node key) { totals.ignored_keys.emplace(key.raw()); });
        add_changes(totals, result);
        if (has_passed(result))
            ++totals.passed;
        else
            add_failure(totals, result, row);
    }
    return totals;
}

void write_counts(json::Writer& out, const Totals& totals) {
    out.member("passed", totals.passed);
    out.member("failed", totals.failed);
    out.member("known_failures", totals.known);
    out.member("fixed", totals.fixed);
    out.member("updated", totals.updated);
    out.key("statuses").object([&] {
        for (const auto& [status, count] : totals.statuses) out.member(status, count);
    });
    write_unless_empty(out, "ignored_keys", totals.ignored_keys);
    out.member("ticks", totals.ticks);
    out.member("checked", totals.checked);
    out.member("unplayed", totals.unplayed);
    out.member("without_expectations", totals.without_expectations);
    if (totals.compared == 0) {
        out.key("changes").null();
        return;
    }
    out.key("changes").object([&] {
        out.member("compared", totals.compared);
        out.member("flipped", totals.flipped);
        out.member("home_hp_moved", totals.home_hp_moved);
        out.member("newly_refused", totals.newly_refused);
    });
}

void write_origin(json::Writer& out, const Batch& batch) {
    out.key("corpus").object([&] {
        out.member("id", batch.corpus_id);
        out.member("total", batch.corpus_size);
    });
    if (batch.shard) {
        out.key("shard").object([&] {
            out.member("index", batch.shard->index);
            out.member("count", batch.shard->count);
            out.member("program", batch.setup.program);
            out.member("inputs", batch.setup.inputs);
        });
    } else {
        out.key("shard").null();
    }
    write_values(out.key("options"), batch.options);
    write_unless_empty(out, "overrides", batch.overrides);
    out.member("interrupted", batch.interrupted);
}

void write_group(json::Writer& out, const Group& group) {
    const StoredResult parsed = StoredResult::ours(group.example->result);
    const Node example = parsed.root();
    out.member("count", group.count);
    for (const std::string_view key : {"cause", "status", "place", "known", "rerun"})
        example[key].write(out.key(key));
    example["failure"]["message"].write(out.key("message"));
    example["file"].write(out.key("example"));
    example["index"].write(out.key("example_index"));
}

/// New ones before known ones, and the largest first.
void write_groups(json::Writer& out, const Totals& totals) {
    std::vector<std::pair<bool, const Group*>> groups;
    groups.reserve(totals.groups.size());
    for (const auto& [key, group] : totals.groups) groups.emplace_back(key.first, &group);
    std::ranges::sort(groups, {}, [](const auto& entry) {
        return std::tuple(entry.first, -entry.second->count, entry.second->brevity);
    });
    out.array([&] {
        for (const auto& entry : groups) out.object([&] { write_group(out, *entry.second); });
    });
}

}  // namespace

bool is_ok(const Batch& batch) {
    return !batch.interrupted && std::ranges::all_of(batch.rows, [](const BatchRow& row) {
        const StoredResult parsed = StoredResult::ours(row.result);
        return has_passed(parsed.root()) || parsed.root()["known"];
    });
}

bool was_played(Node result) {
    const std::string_view status = result["status"].raw();
    return status != "unreadable" && status != "unsupported" && status != "skipped";
}

Result<> check_something_fits(const Batch& batch) {
    // What fits nothing in some shards may well fit the others.
    if (std::ssize(batch.rows) < batch.corpus_size) return {};
    Result<> fits;
    for (const BatchRow& row : batch.rows) {
        const StoredResult parsed = StoredResult::ours(row.result);
        if (was_played(parsed.root())) return {};
        const Node error = parsed.root()["error"];
        if (!fits || !error || parsed.root()["status"].raw() != "skipped") continue;
        fits = read_diagnostic(error);
    }
    return fits;
}

void write_batch(json::Writer& out, const Batch& batch) {
    const Totals totals = totals_of(batch);
    out.member("total", batch.rows.size());
    out.on_one_line([&] {
        write_counts(out, totals);
        write_origin(out, batch);
    });
    write_groups(out.key("groups"), totals);
    out.key("results").array([&] {
        for (const BatchRow& row : batch.rows) out.literal(row.result);
    });
    out.key("timing").object([&] {
        out.member("seconds", batch.seconds);
        out.member("jobs", batch.jobs);
        out.on_one_line([&] {
            out.key("result_seconds").array([&] {
                for (const BatchRow& row : batch.rows) out.value(row.seconds);
            });
        });
    });
}

}  // namespace redoubt::report
