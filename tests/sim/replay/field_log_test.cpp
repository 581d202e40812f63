#include <gmock/gmock.h>

#include "core/io/text.hpp"
#include "core/math/random.hpp"
#include "sim/replay/playthrough.hpp"
#include "sim/replay/recorder.hpp"
#include "tests/toy/toy.hpp"

namespace redoubt {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string field_header = R"({"format":"redoubt-replay","version":1,"rules":"toy-1","seed":"7"})"
                                 "\n";

Result<Replay> read_field_log(std::string text) {
    REDOUBT_TRY_ASSIGN(Source source, Source::decode("log", std::move(text)));
    return parse_replay(std::move(source), toy::toy_rules(), OtherRules::refuse, [](ReplayHeader& header) {
        header.game = toy::toy_game({.gold = 100});
        return Result<>();
    });
}

/// A file that cannot be read gives its error as a failure.
Failure play_field_log(std::string text) {
    Result<Replay> replay = read_field_log(std::move(text));
    if (!replay) return {Status::unreadable, {}, replay.error().message};
    Playthrough play(spec_to_verify(*std::move(replay)));
    play.play_to_end();
    return play.failure().value_or(Failure{});
}

/// At tick 40 there are creeps 1 and 2, five tiles and one and a quarter tiles along the lane.
Failure play_state(const std::string& state) {
    return play_field_log(field_header + R"({"tick":40,"state":)" + state + "}\n" +
                          R"({"tick":50,"end":{}})");
}

std::vector<std::string> fields_of(const Failure& failure) {
    std::vector<std::string> fields;
    for (const Difference& one : failure.desync.value_or(Desync{}).differences)
        fields.push_back(one.path + ' ' + to_string(one.a) + ' ' + to_string(one.b));
    return fields;
}

TEST(FieldLog, AStateLineMatchesOnJustItsKeys) {
    for (const char* state : {R"({"gold":100})", R"({"gold":1e2,"outcome":"running","refused":0})",
                              R"({"orders":{"rallied":false}})",
                              R"({"orders.shielded":false,"creeps.count":2,"creeps[2].x":1.25,"guards":[]})",
                              R"({"creeps":[{"x":1.25,"id":2},{"id":1.0}]})", R"({"creeps[1]":{"x":5}})"})
        EXPECT_EQ(play_state(state).message, "") << state;
}

TEST(FieldLog, AMismatchNamesItsFields) {
    const Failure failure =
        play_state(R"({"gold":12,"kills":0,"creeps":[{"id":2,"x":1.26},{"id":7,"x":1}]})");
    EXPECT_EQ(failure.status, Status::desync);
    EXPECT_EQ(failure.tick, Tick{40});
    EXPECT_EQ(failure.message, "the state line has gold = 12, but the play has 100");
    EXPECT_THAT(fields_of(failure), ElementsAre("gold 12 100", "creeps[2].x 1.26 1.25", "creeps[7].id 7 none",
                                                "creeps[1].id none 1"));
    EXPECT_THAT(failure.desync->sections, ElementsAre("creeps", "game"));
}

TEST(FieldLog, NothingThatTheStateLacksOrHoldsOtherwisePasses) {
    const std::pair<std::string, const char*> cases[]{
        {R"({"glod":100})", "did you mean 'gold'"},
        {R"({"glod":null})", "no 'glod'"},
        {R"({"gold":"100"})", "gold = '100'"},
        {R"({"gold":[]})", "gold.count"},
        {R"({"gold":{}})", "gold = {}"},
        {R"({"creeps":{}})", "lacks creeps[1]"},
        {R"({"cheated":0})", "cheated = 0"},
        {R"({"orders":{"rallied":true}})", "orders.rallied"},
        {R"({"creeps":[]})", "lacks creeps[1]"},
        {R"({"creeps":[{"id":1},{"id":1}]})", "lacks creeps[2]"},
        {R"({"creeps":[{"id":1},{"id":2},{"id":2}]})", "creeps.count"},
        {R"({"creeps":[{"x":5},{"x":1.25}]})", "no id"},
        {R"({"creeps[9].x":1})", "no 'creeps[9].x'"},
        {R"({"towers":[]})", "towers.count"},
        {"{\"" + std::string(600, 'k') + "\":[1]}", "limit of 512 bytes"}};
    for (const auto& [state, words] : cases) {
        EXPECT_EQ(play_state(state).status, Status::desync) << state;
        EXPECT_THAT(play_state(state).message, HasSubstr(words));
    }
}

TEST(FieldLog, AStateLineKeepsItsPlaceAmongTheCommandsOfItsTick) {
    const std::string lines = R"({"tick":9,"state":{"guards.count":0}}
{"tick":9,"do":"build 3"}
{"tick":9,"state":{"guards.count":1}}
{"tick":9,"state":{"guards.count":2},"do":"build 4"}
{"tick":9,"end":{}})";
    EXPECT_EQ(play_field_log(field_header + lines).message, "");
    EXPECT_THAT(fields_of(play_field_log(field_header + replace_all(lines, ":0}", ":2}"))),
                ElementsAre("guards.count 2 0"));
}

TEST(FieldLog, TellsWhenItWantsTheStateAndThatNoHashIsDue) {
    const Replay replay = *read_field_log(field_header + R"({"tick":5,"state":{"kills":0}}
{"tick":7,"state":{}}
{"tick":9,"state":{"kills":0}})");
    EXPECT_EQ(replay.hash_period(), Tick{});
    Playthrough play(spec_to_verify(replay));
    for (const auto& [tick, next] : {std::pair(Tick{4}, Tick{5}), {Tick{5}, Tick{9}}, {Tick{9}, kNever}}) {
        play.advance_to(tick);
        EXPECT_EQ(play.verifier().next_state_tick(play), next);
    }
}

TEST(FieldLog, TheEndLineIsComparedOnWhatItGives) {
    const auto end = [](const std::string& rest) {
        return play_field_log(field_header + "{\"tick\":" + rest);
    };
    EXPECT_EQ(end(R"(50,"end":{"outcome":"running"}})").status, Status::passed);
    EXPECT_THAT(end(R"(50,"end":{"outcome":"won"}})").message, HasSubstr("outcome 'won'"));
    EXPECT_THAT(end(R"(50,"end":{"hash":"0123456789abcdef"}})").message, HasSubstr("hash '0123"));
    EXPECT_THAT(end(R"(99999,"end":{}})").message, HasSubstr("the recording goes on"));
}

const std::string noisy_log =
    "\xef\xbb\xbfLoading {assets}...\r\n"
    R"({"seed": 18446744073709551615, "format": "redoubt-replay", "version": 1, "rules": "toy-1"})"
    "\r\n[info] tick 3\r\n"
    R"({"level": "info", "state": "playing"})"
    "\r\n"
    R"({"do": "build 3", "tick": 5})"
    "\r\n"
    R"({ "state": { "guards": [{"id": 2, "x": 3}], "orders": {"rallied": false} } , "tick": 6 })"
    "\r\n"
    R"({"end": {}, "tick": 9})"
    "\r\nBye\r\n";

TEST(FieldLog, IsReadAmongAGamesOtherOutput) {
    EXPECT_EQ(play_field_log(noisy_log).message, "");
    EXPECT_EQ(read_field_log(noisy_log)->header.seed, UINT64_MAX);
    EXPECT_EQ(read_field_log(noisy_log)->foreign_lines.size(), 4U);
    EXPECT_THAT(fields_of(play_field_log(replace_all(noisy_log, "\"x\": 3", "\"x\": 4"))),
                ElementsAre("guards[2].x 4 3"));
}

TEST(FieldLog, NamesWhatIsWrongWithALineRatherThanSkipIt) {
    const std::pair<std::string, const char*> cases[]{
        {R"([12:00] {"tick":5,"do":"rally"})", "other text before"},
        {"{'tick': 5, 'do': 'rally'}", "is not JSON"},
        {"{\"tiHello\nck\":5,\"do\":\"rally\"}", "is not JSON"},
        {R"({"state":{"gold":1}})", "'tick' is missing"},
        {R"({"tick":5,"state":"{}"})", "takes an object"},
        {field_header, "second header"}};
    for (const auto& [line, words] : cases)
        EXPECT_THAT(play_field_log(field_header + line + "\n{\"tick\":9,\"end\":{}}").message,
                    HasSubstr(words));
    EXPECT_THAT(play_field_log("[12:00] " + field_header).message, HasSubstr("other text before"));
    EXPECT_THAT(play_field_log("{\"tick\":0,\"do\":\"rally\"}\n" + field_header).message,
                HasSubstr("before the header"));
    EXPECT_THAT(play_field_log(replace_all(field_header, "\"7\"", "-7")).message, HasSubstr("the seed must"));
}

TEST(FieldLog, CutAnywhereByACrashIsTruncated) {
    for (std::size_t size = noisy_log.find("[info]"); size < noisy_log.find("9}") + 2; ++size)
        ASSERT_EQ(play_field_log(noisy_log.substr(0, size) + "\nSegmentation fault\n").status,
                  Status::truncated)
            << size;
}

TEST(FieldLog, WithRandomDamageIsPlayedOrRefusedWithAMessage) {
    Pcg32 random = Pcg32::seeded(21);
    const auto any_place = [&](const std::string& text) {
        return random.below(static_cast<int>(text.size()));
    };
    std::set<Status> seen;
    for (int round = 0; round < 1500; ++round) {
        std::string text = noisy_log;
        const std::string piece = text.substr(any_place(text), random.below(12));
        text.replace(any_place(text), random.below(4), piece);
        const Failure failure = play_field_log(text);
        ASSERT_EQ(failure.message.empty(), failure.status == Status::passed) << text;
        seen.insert(failure.status);
    }
    EXPECT_THAT(seen, ElementsAre(Status::passed, Status::desync, Status::truncated, Status::unreadable));
}

TEST(FieldLog, IsNoWayOutForARecordingWithHashes) {
    const std::string whole = record({.header = {.game = toy::toy_game({}), .seed = 3}, .stop = {200}});
    const std::string undeclared = replace_all(whole, R"("checkpoint_every":60,)", "");
    EXPECT_EQ(play_field_log(undeclared).status, Status::passed);
    EXPECT_EQ(play_field_log(replace_all(undeclared, R"("seed":"3")", R"("seed":"4")")).tick, Tick{60});
    for (const std::string& text : {whole, undeclared})
        EXPECT_EQ(play_field_log(text.substr(0, text.rfind("\"outcome\"")) + "}}").status,
                  Status::unreadable);

    const auto with_line = [&](const std::string& line) {
        return play_field_log(std::string(whole).insert(whole.find('\n') + 1, line + '\n')).status;
    };
    EXPECT_EQ(with_line("Hello"), Status::unreadable);
    EXPECT_EQ(with_line(R"({"tick":5000,"state":"paused"})"), Status::passed);
    EXPECT_EQ(with_line(R"({"state":{"of":"another tool"}})"), Status::passed);
    EXPECT_EQ(with_line(R"({"tick":5,"state":{"kills":9}})"), Status::desync);
}

}  // namespace
}  // namespace redoubt
