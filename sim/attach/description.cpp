#include "sim/attach/description.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::attach {
namespace {

constexpr std::int64_t kMostTicksASecond = 10'000;

std::string read_label(const json::Cursor& in) {
    const std::string_view text = in.string();
    if (text.empty() || text != trim(text) || text != printable(text))
        in.fail(fmt::format("{} must be one line of text, with no space at its ends", quote(text)));
    return std::string(text);
}

std::vector<std::string> read_labels(const json::Cursor& in) {
    std::vector<std::string> labels;
    in.for_each_item([&](const json::Cursor& item) { labels.push_back(read_label(item)); });
    return labels;
}

template <class Number>
std::array<Number, 2> read_range(const json::Cursor& in) {
    std::array<Number, 2> range{};
    json::read(in, range);
    if (range[0] > range[1]) in.fail("the lowest value of a range must come first");
    return range;
}

/// Also adds it to the command's usage.
void read_argument(const json::Cursor& in, CommandForm& command) {
    ArgumentForm& form = command.args.emplace_back();
    std::string usage;
    if (const auto integers = in.find("int")) {
        form.integer = read_range<std::int64_t>(*integers);
        usage = fmt::format("{}..{}", (*form.integer)[0], (*form.integer)[1]);
    } else if (const auto numbers = in.find("number")) {
        form.number = read_range<double>(*numbers);
        usage = fmt::format("{:#}..{:#}", (*form.number)[0], (*form.number)[1]);
    } else if (const auto choices = in.find("one_of")) {
        choices->for_each_item([&](const json::Cursor& item) {
            form.one_of.emplace_back(item.value().number() ? item.value().digits() : read_label(item));
        });
        if (form.one_of.empty()) choices->fail("'one_of' needs at least one word");
        usage = join(form.one_of, "|");
    } else if (const auto list = in.find("id")) {
        form.id_of = read_label(*list);
        usage = "ID";
    } else {
        in.fail(fmt::format("each argument of {} needs one of the keys int, number, one_of and id",
                            quote(command.name)));
    }
    command.usage += (command.usage.empty() ? "" : " ") + usage;
}

CommandForm read_command_form(const json::Cursor& in) {
    CommandForm command{read_label(in["name"])};
    if (const auto args = in.find_value("args", false))
        args->for_each_item([&](const json::Cursor& item) { read_argument(item, command); });
    return command;
}

void read_abilities(const json::Cursor& in, Description& description) {
    Abilities& can = description.can;
    const std::array flags{&can.reuse, &can.save, &can.check, &can.events, &can.draw, &can.bot, &can.zones};
    for (const std::string& name : read_labels(in)) {
        if (const auto* const known = std::ranges::find(Abilities::kNames, name);
            known != Abilities::kNames.end())
            *flags[known - Abilities::kNames.begin()] = true;
        else
            description.unknown_abilities.push_back(name);
    }
}

}  // namespace

Description read_description(const json::Cursor& in) {
    if (const std::int64_t version = in["protocol"].integer(1, INT32_MAX); version != kProtocolVersion)
        in.fail(
            fmt::format("it speaks version {} of the protocol, and this build of redoubt speaks version {}",
                        version, kProtocolVersion));
    Description description{read_label(in["name"]), read_label(in["rules"])};
    const auto optional = [&](std::string_view key) { return in.find_value(key, false); };
    if (const auto can = optional("can")) read_abilities(*can, description);
    if (const auto rate = optional("tick_rate"))
        description.tick_rate = {{rate->integer(1, kMostTicksASecond)}};
    if (const auto size = optional("size")) {
        json::read(*size, description.size);
        if (std::ranges::min(description.size.value_or(std::array{0.0, 0.0})) <= 0)
            size->fail("the width and the height in 'size' must be above zero");
    }
    if (const auto commands = optional("commands"))
        commands->for_each_item(
            [&](const json::Cursor& item) { description.commands.push_back(read_command_form(item)); });
    if (const auto bots = optional("bots")) description.bots = read_labels(*bots);
    if (const auto every = optional("bot_every")) description.bot_every = {every->integer(1, kMaxTick.raw)};
    if (const auto files = optional("files")) description.files = read_labels(*files);
    return description;
}

}  // namespace redoubt::attach
