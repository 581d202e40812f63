#include "cli/debug/trigger.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "cli/debug/answer.hpp"
#include "cli/debug/events.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

using Reading = std::optional<std::int64_t>;
using Reason = std::optional<std::string>;

std::string describe_reading(const Timeline& timeline, const Probe& probe, Reading reading) {
    return reading ? to_string(*timeline.header().game, FieldValue{*reading, probe.notation}) : "none";
}

/// The first event of this tick that is wanted, in words.
Reason find_event(const Timeline& timeline, auto&& is_wanted) {
    const std::span<const Event> recent = timeline.world().history.recent();
    const auto now = std::ranges::lower_bound(recent, timeline.tick(), {}, &Event::tick);
    const auto found = std::find_if(now, recent.end(), is_wanted);
    return found == recent.end() ? std::nullopt : Reason(cli::describe(*timeline.header().game, *found));
}

std::string describe_departure(const Timeline& timeline, const std::string& path) {
    const std::size_t open = path.find('[') + 1;
    const std::size_t close = path.find(']');
    const Id id{parse_integer(path.substr(open, close - open)).value_or(0)};
    const auto is_its_last = [&](const Event& event) {
        return event.subject == id && (event.type == EventType::died || event.type == EventType::leaked);
    };
    return find_event(timeline, is_its_last).value_or(path.substr(0, close + 1) + " is gone");
}

Reason find_refusal(const Timeline& timeline) {
    for (const Timeline::Entry& entry :
         std::ranges::equal_range(timeline.commands(), timeline.tick(), {}, &Timeline::Entry::tick)) {
        if (entry.refusal != Refusal::none) return cli::describe(*timeline.header().game, entry);
    }
    return std::nullopt;
}

Trigger on_new_wave() {
    return [last = std::int64_t{0}](const Timeline& timeline) mutable -> Reason {
        const std::int64_t wave = timeline.world().globals.wave;
        if (std::exchange(last, wave) == wave) return std::nullopt;
        return fmt::format("the countdown of wave {} began", wave);
    };
}

}  // namespace

Result<Trigger> trigger_on_condition(const Game& game, std::string_view condition) {
    if (condition.find_first_of("=<>") == std::string_view::npos)
        return bad_arguments("expected a condition such as 'home_hp < 5', or an event as in 'on leaked'");
    const std::string line = fmt::format("always expect {}", condition);
    Result<Expectation> parsed = parse_expectation(game, Words(line));
    if (!parsed) return with_form(parsed.error(), "break KEY OP VALUE");
    // Judging makes a message, so it waits for the value to change.
    return Trigger([wanted = *std::move(parsed), last = Reading(),
                    held = false](const Timeline& timeline) mutable -> Reason {
        const Reading now = wanted.probe.read(timeline.world(), timeline.refused());
        if (std::exchange(last, now) == now) return std::nullopt;
        const bool holds = !judge(wanted, timeline.world(), timeline.refused());
        if (std::exchange(held, holds)) return std::nullopt;
        if (!now) return describe_departure(timeline, wanted.probe.path);
        if (!holds) return std::nullopt;
        return fmt::format("{} is {}", wanted.probe.path, describe_reading(timeline, wanted.probe, now));
    });
}

Result<Trigger> trigger_on_event(std::string_view event) {
    Words words(event);
    const std::string name = to_lower(words.next());
    if (name == "refused" || name == "wave") {
        REDOUBT_TRY(words.expect_end("break on " + name));
        return name == "wave" ? on_new_wave() : Trigger(find_refusal);
    }
    if (std::ranges::count(kEventNames, name) == 0)
        return bad_arguments(
            fmt::format("{}{}", name.empty() ? "the event is missing" : "there is no event " + quote(name),
                        suggest(name, trigger_events())));
    const auto type = static_cast<EventType>(std::ranges::find(kEventNames, name) - kEventNames.begin());
    const std::string_view subject = words.next();
    const Id id{parse_integer(subject).value_or(0)};
    if (!subject.empty() && id <= Id::none)
        return bad_arguments(fmt::format("expected an id, not {}", quote(subject)));
    REDOUBT_TRY(words.expect_end("break on EVENT [ID]"));
    return Trigger([type, id](const Timeline& timeline) {
        return find_event(timeline, [&](const Event& one) {
            return one.type == type && (id == Id::none || one.subject == id);
        });
    });
}

Result<Trigger> trigger_on_change(const Game& game, std::string_view path) {
    REDOUBT_TRY_ASSIGN(Probe probe, parse_probe(game, path));
    return Trigger([probe = std::move(probe), last = Reading()](const Timeline& timeline) mutable -> Reason {
        const Reading now = probe.read(timeline.world(), timeline.refused());
        const Reading before = std::exchange(last, now);
        if (before == now) return std::nullopt;
        return fmt::format("it went from {} to {}", describe_reading(timeline, probe, before),
                           describe_reading(timeline, probe, now));
    });
}

std::vector<std::string_view> trigger_events() {
    std::vector<std::string_view> names(kEventNames.begin(), kEventNames.end());
    names.insert(names.end(), {"refused", "wave"});
    return names;
}

}  // namespace redoubt::cli
