#include "report/profile/exports.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include <fmt/format.h>

namespace redoubt::report {
namespace {

std::vector<Node> items_of(Node array) {
    std::vector<Node> items;
    array.for_each_item([&](Node item) { items.push_back(item); });
    return items;
}

/// Writes the events of one thread.
class Track {
public:
    Track(json::Writer& out, std::int64_t process, std::int64_t thread)
        : out_(out), process_(process), thread_(thread) {}

    void name(std::string_view what, const std::string& name) const {
        event(what, "M", [&] { out_.key("args").object([&] { out_.member("name", name); }); });
    }

    void span(std::string_view name, std::int64_t from_ns, std::int64_t to_ns) const {
        event(name, "X", [&] {
            out_.member("ts", microseconds(from_ns));
            out_.member("dur", microseconds(to_ns) - microseconds(from_ns));
        });
    }

    /// A tick's number is an event of its own, since speedscope takes a span's `args` for part of its name.
    void tick(std::int64_t number, std::int64_t start_ns) const {
        event(fmt::format("tick {}", number), "i", [&] { out_.member("ts", microseconds(start_ns)); });
    }

private:
    void event(std::string_view name, std::string_view phase, const auto& write_rest) const {
        out_.object([&] {
            out_.member("name", name);
            out_.member("ph", phase);
            out_.member("pid", process_);
            out_.member("tid", thread_);
            write_rest();
        });
    }

    /// Viewers add start and duration in floating point, and a rounding there would push a span out of its
    /// parent. Multiples of 1/1024 add exactly.
    static double microseconds(std::int64_t time_ns) {
        return std::round(static_cast<double>(time_ns) * 1.024) / 1024;
    }

    json::Writer& out_;
    std::int64_t process_;
    std::int64_t thread_;
};

void write_lane(const Track& track, Node lane, std::span<const Node> tree, std::int64_t first_tick,
                std::int64_t last_tick) {
    const bool is_gapless = lane["thread"].integer() == 0;
    std::int64_t end_ns = 0;
    std::int64_t next_tick = first_tick;
    const auto fill_gap = [&](std::int64_t tick, std::int64_t until_ns) {
        if (is_gapless && tick > next_tick && until_ns > end_ns)
            track.span("ticks without detail", end_ns, until_ns);
    };
    lane["frames"].for_each_item([&](Node frame) {
        const std::vector<Node> numbers = items_of(frame);
        if (numbers.size() < 2) return;
        const std::int64_t start_ns = numbers[1].integer();
        fill_gap(numbers[0].integer(), start_ns);
        next_tick = numbers[0].integer() + 1;
        end_ns = start_ns;
        track.tick(numbers[0].integer(), start_ns);
        for (std::size_t at = 2; at + 4 <= numbers.size(); at += 4) {
            const auto node = static_cast<std::size_t>(numbers[at].integer());
            const std::int64_t from_ns = start_ns + numbers[at + 1].integer();
            const std::int64_t to_ns = from_ns + numbers[at + 2].integer();
            if (node >= tree.size() || to_ns <= from_ns) continue;
            track.span(tree[node]["name"].raw(), from_ns, to_ns);
            end_ns = std::max(end_ns, to_ns);
        }
    });
    fill_gap(last_tick + 1, lane["end_ns"].integer());
}

/// The format has no way to quote its separator.
std::string frame_name(Node name) {
    std::string text = name.text();
    std::ranges::replace(text, ';', ',');
    return text;
}

}  // namespace

std::string to_chrome_trace(Node result) {
    std::string text;
    json::Writer out(text, 2);
    std::int64_t process = 0;
    const auto write_play = [&](Node play) {
        const std::vector<Node> tree = items_of(play["tree"]);
        const std::vector<Node> threads = items_of(play["threads"]);
        const std::vector<Node> lanes = items_of(play["timeline"]);
        Track(out, ++process, 1).name("process_name", play["name"].text());
        for (std::size_t thread = 0; thread < std::min(threads.size(), lanes.size()); ++thread) {
            const Track track(out, process, static_cast<std::int64_t>(thread) + 1);
            track.name("thread_name", threads[thread]["name"].text());
            write_lane(track, lanes[thread], tree, play["first_tick"].integer(), play["tick"].integer());
        }
    };
    out.object([&] {
        out.member("displayTimeUnit", "ns");
        out.key("traceEvents").array([&] { result["plays"].for_each_item(write_play); });
    });
    return text + '\n';
}

std::string to_folded(Node result) {
    std::string text;
    result["plays"].for_each_item([&](Node play) {
        const std::vector<Node> threads = items_of(play["threads"]);
        std::vector<std::string> paths;
        play["tree"].for_each_item([&](Node node) {
            const auto parent = static_cast<std::size_t>(node["parent"].integer());
            const auto thread = static_cast<std::size_t>(node["thread"].integer());
            std::string path;
            if (parent < paths.size()) {
                path = paths[parent] + ';';
            } else {
                if (result["plays"].size() > 1) path += frame_name(play["name"]) + ';';
                if (threads.size() > 1 && thread < threads.size())
                    path += frame_name(threads[thread]["name"]) + ';';
            }
            paths.push_back(path + frame_name(node["name"]));
            if (const std::int64_t self_ns = node["self_ns"].integer(); self_ns > 0)
                text += fmt::format("{} {}\n", paths.back(), self_ns);
        });
    });
    return text;
}

}  // namespace redoubt::report
