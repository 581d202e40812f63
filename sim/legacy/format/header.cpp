#include "sim/legacy/format/header.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/debug/build.hpp"
#include "core/io/text.hpp"
#include "sim/village/content/game_json.hpp"
#include "sim/village/rules/flaws.hpp"
#include "sim/village/rules/world.hpp"
#include "sim/village/simulation/snapshot.hpp"

namespace redoubt::inline legacy {
namespace {

void write_given(json::Writer& out, const Given& given) {
    out.member("tick", given.tick.raw);
    out.member("do", given.text);
    if (!given.refusal.empty()) out.member("refused", given.refusal);
}

std::vector<Given> read_given(json::Cursor in, Tick now) {
    std::vector<Given> commands;
    in.for_each_item([&](json::Cursor item) {
        const Tick earliest = commands.empty() ? Tick{} : commands.back().tick;
        const std::optional<json::Cursor> refusal = item.find("refused");
        commands.push_back({{item["tick"].integer(earliest.raw, now.raw)},
                            std::string(item["do"].string()),
                            std::string(refusal ? refusal->string() : "")});
    });
    return commands;
}

void write_start(json::Writer& out, const Game& game, const SavedState& start) {
    out.object([&] {
        out.member("hash", to_hex(hash_of(World(game, start.state)).whole()));
        out.member("input", to_hex(start.ledger.input));
        out.member("refused", start.ledger.refused);
        write_snapshot(out.key("state"), start.state);
        write_events(out.key("events"), start.events);
        out.key("commands").array([&] {
            for (const Given& given : start.commands) out.object([&] { write_given(out, given); });
        });
    });
}

Hash read_hash(json::Cursor in) {
    const std::optional<Hash> hash = parse_hex(in.string());
    if (!hash) in.fail("expected a hash of 16 hex digits here");
    return hash.value_or(0);
}

bool is_history(const Game& game, const SavedState& start) {
    const Box near_map = game.map.bounds().grown(kMaxSpeed * kOneTick);
    const auto is_possible = [&](const Event& event) {
        const std::size_t kinds = event.is_about_enemy() ? game.enemies.size() : game.towers.size();
        const bool has_kind = event.type < EventType::collected;
        return event.tick >= Tick{} && event.tick <= start.state.globals.tick &&
               (!has_kind || event.kind < kinds) && near_map.contains(event.at) &&
               near_map.contains(event.target);
    };
    return std::ranges::all_of(start.events, is_possible) &&
           std::ranges::is_sorted(start.events, {}, &Event::tick);
}

SavedState read_start(json::Cursor in, const Game& game) {
    SavedState start{read_snapshot(in["state"]),
                     read_events(in["events"]),
                     {read_hash(in["input"]), in["refused"].integer(0, kMaxTotal)}};
    if (!in.ok()) return start;
    if (const std::optional<std::string> flaw = find_flaw(game, start.state))
        in["state"].fail("the saved state is damaged: " + *flaw);
    else if (!is_history(game, start))
        in["events"].fail("the saved events are damaged");
    else if (const auto hash = in.find("hash");
             hash && read_hash(*hash) != hash_of(World(game, start.state)).whole())
        hash->fail("the saved state does not match this hash; if you changed it on purpose, delete the hash");
    else if (const auto commands = in.find("commands"))
        start.commands = read_given(*commands, start.state.globals.tick);
    return start;
}

Result<> check_format(json::Value line, OtherRules other_rules) {
    const auto format = line.find("format");
    if (!format || format->string() != kReplayFormat)
        return Diagnostic{
            "bad-replay",
            fmt::format(R"(this is not a replay: its first line lacks "format":"{}")", kReplayFormat),
            line.position()};
    if (const auto version = line.find("version"); version && version->number() > kReplayVersion) {
        return Diagnostic{
            std::string(kUnsupportedCode),
            fmt::format("the file's format is version {}, and this build reads up to {}; use a later redoubt",
                        *version->number(), kReplayVersion),
            version->position()};
    }
    const auto rules = line.find("rules");
    if (!rules || rules->string().value_or(kRulesName) == kRulesName || other_rules == OtherRules::accept)
        return {};
    return Diagnostic{std::string(kUnsupportedCode),
                      fmt::format("it was recorded under the rules {}, and this build has only '{}'; give "
                                  "--rules current to play it under those",
                                  quote(*rules->string()), kRulesName),
                      rules->position()};
}

void write_ignored(json::Writer& out, const IgnoredKeys& ignored) {
    const auto write = [&](std::string_view file, const std::set<std::string>& names) {
        out.key(file).array([&] {
            for (const std::string& name : names) out.value(name);
        });
    };
    write("config", ignored.config);
    write("level", ignored.level);
}

IgnoredKeys read_ignored(json::Cursor in) {
    IgnoredKeys ignored;
    in["config"].for_each_item([&](json::Cursor name) { ignored.config.emplace(name.string()); });
    in["level"].for_each_item([&](json::Cursor name) { ignored.level.emplace(name.string()); });
    return ignored;
}

void read_description(json::Cursor in, Header& header) {
    header.rules = in["rules"].string();
    if (const auto name = in.find("name")) header.name = name->string();
    if (header.name.empty()) header.name = "unnamed";
    if (const auto ignored = in.find("ignored_keys")) header.ignored = read_ignored(*ignored);
    if (const auto bot = in.find("bot")) header.bot = bot->string();
    if (const auto build = in.find("build")) header.build = build->string();
    if (const auto meta = in.find("meta"))
        meta->for_each_member([&](std::string_view key, json::Cursor value) {
            header.meta[std::string(key)] = value.string();
        });
}

void keep_foreign_keys(json::Value line, std::string_view text, Header& header) {
    constexpr std::array kOurs{"format",         "version",    "rules", "seed",  "checkpoint_every",
                               "snapshot_every", "saved_game", "name",  "bot",   "build",
                               "meta",           "expect",     "game",  "start", "ignored_keys"};
    const json::Children<json::Member> members = line.members();
    for (auto next = members.begin(); next != members.end();) {
        const json::Member member = *next++;
        if (std::ranges::count(kOurs, member.name()) > 0) continue;
        // A value's text runs up to the comma before the next key, or to the closing brace.
        const std::size_t begin = member.value.offset() - line.offset();
        const std::size_t end =
            next == members.end() ? text.size() - 1 : text.rfind(',', (*next).key.offset() - line.offset());
        header.foreign[std::string(member.name())] = text.substr(begin, end - begin);
    }
}

void read_expectations(json::Cursor in, Header& header) {
    in.for_each_item([&](json::Cursor item) {
        Result<Expectation> expectation = parse_expectation(*header.game, Words(item.string()));
        if (expectation)
            header.expectations.push_back(*std::move(expectation));
        else
            item.fail(expectation.error().message);
    });
}

}  // namespace

World Header::first_world() const { return start ? World(*game, start->state) : World(*game, seed); }

Header Header::saved_at(SavedState state) const {
    Header saved = *this;
    saved.start = std::make_shared<SavedState>(std::move(state));
    saved.is_saved_game = true;
    saved.expectations.clear();
    return saved;
}

std::string header_line(const Header& header) {
    std::string line;
    json::Writer out(line);
    out.object([&] {
        out.member("format", kReplayFormat);
        out.member("version", kReplayVersion);
        out.member("rules", kRulesName);
        out.member("seed", std::to_string(header.seed));
        out.member("checkpoint_every", header.checkpoint_every.raw);
        out.member("snapshot_every", header.snapshot_every.raw);
        if (header.is_saved_game) out.member("saved_game", true);
        out.member("name", header.name);
        if (!header.ignored.empty())
            out.key("ignored_keys").object([&] { write_ignored(out, header.ignored); });
        if (!header.bot.empty()) out.member("bot", header.bot);
        out.member("build", build_name());
        out.key("meta").object([&] {
            for (const auto& [key, value] : header.meta) out.member(key, value);
        });
        out.key("expect").array([&] {
            for (const Expectation& expectation : header.expectations)
                out.value(to_string(*header.game, expectation));
        });
        for (const auto& [key, json] : header.foreign) out.key(key).literal(json);
        write_resolved_game(out.key("game"), *header.game);
        if (header.start) write_start(out.key("start"), *header.game, *header.start);
    });
    return line += '\n';
}

Result<Header> read_header(json::Value line, std::string_view text, OtherRules other_rules) {
    REDOUBT_TRY(check_format(line, other_rules));
    json::Cursor::Errors errors{"bad-replay"};
    const json::Cursor in(line, errors);
    in["version"].integer(1, kReplayVersion);

    Header header;
    read_description(in, header);
    keep_foreign_keys(line, text, header);
    const std::optional<std::uint64_t> seed = parse_unsigned(in["seed"].string());
    if (!seed) in["seed"].fail("the seed must be a whole number from 0 to 2^64 - 1, in quotes");
    header.seed = seed.value_or(0);
    header.checkpoint_every = {in["checkpoint_every"].integer(1, kMaxTick.raw)};
    if (const auto every = in.find("snapshot_every"))
        header.snapshot_every = {every->integer(0, kMaxTick.raw)};
    header.game = std::make_shared<Game>(read_resolved_game(in["game"]));
    REDOUBT_TRY(errors.result());

    if (const auto expect = in.find("expect")) read_expectations(*expect, header);
    if (const auto start = in.find("start"))
        header.start = std::make_shared<SavedState>(read_start(*start, *header.game));
    if (const auto saved = in.find("saved_game"))
        header.is_saved_game = header.start && saved->value().boolean() == true;
    REDOUBT_TRY(errors.result());
    return header;
}

}  // namespace redoubt::inline legacy
