#include <array>
#include <limits>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <redoubt/simulation.hpp>

namespace redoubt::adapter {
namespace {

/// Notes each call that it takes as a word.
struct CallLog : redoubt_writer {
    std::string calls;

    static void note(redoubt_writer* out, const char* key, const std::string& word) {
        static_cast<CallLog*>(out)->calls += (key ? fmt::format("{}:", key) : "") + word + " ";
    }

    CallLog() : redoubt_writer{} {
        integer = [](auto* out, auto* key, auto value) { note(out, key, fmt::format("{}", value)); };
        unsigned_integer = [](auto* out, auto* key, auto value) {
            note(out, key, fmt::format("{}u", value));
        };
        number = [](auto* out, auto* key, auto value) { note(out, key, fmt::format("{}f", value)); };
        boolean = [](auto* out, auto* key, auto value) { note(out, key, value ? "true" : "false"); };
        string = [](auto* out, auto* key, auto* value) { note(out, key, value ? value : "null"); };
        bytes = [](auto* out, auto* key, auto* data, auto size) {
            note(out, key, "<" + std::string(static_cast<const char*>(data), size) + ">");
        };
        begin_object = [](auto* out, auto* key) { note(out, key, "{"); };
        begin_array = [](auto* out, auto* key) { note(out, key, "["); };
        end = [](auto* out) { note(out, nullptr, "end"); };
        error = [](auto* out, auto* message) { note(out, "error", message); };
    }

    std::string take() { return std::exchange(calls, ""); }
};

struct LeastAdapter {
    std::uint64_t count;

    explicit LeastAdapter(std::uint64_t seed) : count(seed) {}
    static const char* apply(std::string_view command) { return command == "wait" ? nullptr : "unknown"; }
    Outcome step() { return ++count == 9 ? Outcome::won : Outcome::running; }
    void state(ObjectWriter out) const { out.field("count", count); }
};

struct FullAdapter {
    std::string text;

    FullAdapter(std::uint64_t seed, std::string game) : text(std::move(game)) {
        if (seed == 0) throw std::invalid_argument("no seed");
    }

    static void describe(Description& game) {
        game = {true, 30, 16, 9, "[]", {"*.map"}, {"idle", "busy"}, 15};
    }

    std::string apply(const std::string& command, EventWriter events) const {
        if (command == "throw") throw 1;
        events.add(command);
        return text;
    }

    static Outcome step(EventWriter& events) {
        events.add("hit", [](ObjectWriter event) { event.field("amount", 2); });
        return Outcome::lost;
    }

    static void state(ObjectWriter& /*out*/) { throw std::runtime_error("no state"); }
    std::vector<char> save() const { return {text.begin(), text.end()}; }
    void load(std::string_view saved) { text = saved; }
    void check(ArrayWriter broken) const { broken.add(text); }
    static void bot(std::string_view name, std::uint64_t seed, ArrayWriter out) { out.add(name).add(seed); }
    static void draw(unsigned width, unsigned height, ObjectWriter out) {
        out.field("shape", width / height);
    }
};

TEST(AdapterHeader, WritesEachTypeThroughItsOwnCall) {
    enum class Kind : std::int8_t { bat = -2 };
    CallLog log;
    ObjectWriter(&log)
        .field("a", -1)
        .field("b", std::numeric_limits<std::uint64_t>::max())
        .field("c", 0.5F)
        .field("d", true)
        .field("e", Kind::bat)
        .field("f", "rat")
        .field("g", std::string_view("ratty").substr(0, 3))
        .field("h", nullptr)
        .field("i", std::array<std::optional<int>, 2>{3})
        .bytes("j", "xyz", 2);
    EXPECT_EQ(log.take(),
              "a:-1 b:18446744073709551615u c:0.5f d:true e:-2 f:rat g:rat h:null i:[ 3 null end j:<xy> ");
}

TEST(AdapterHeader, ClosesWhatItNests) {
    CallLog log;
    ObjectWriter(&log)
        .object("hero", [](ObjectWriter hero) { hero.field("x", 1); })
        .list("rats", std::array{4, 5}, [](ObjectWriter rat, int id) { rat.field("id", id); })
        .array("mixed", [](ArrayWriter items) { items.add(1).array([](auto&) {}).object([](auto&) {}); });
    EXPECT_EQ(log.take(), "hero:{ x:1 end rats:[ { id:4 end { id:5 end end mixed:[ 1 [ end { end end ");
}

TEST(AdapterHeader, NeedsOnlyFourMembers) {
    const redoubt_simulation& table = *table_of<LeastAdapter>("least", "least-1");
    EXPECT_STREQ(table.rules, "least-1");
    EXPECT_EQ(table.can, 0U);
    EXPECT_FALSE(table.save || table.load || table.check || table.bot || table.draw || table.bots ||
                 table.files);

    CallLog log;
    void* world = table.create(7, nullptr, &log);
    EXPECT_STREQ(table.apply(world, "jump", &log), "unknown");
    EXPECT_EQ(table.apply(world, "wait", &log), nullptr);
    EXPECT_EQ(table.step(world, &log), REDOUBT_RUNNING);
    EXPECT_EQ(table.step(world, &log), REDOUBT_WON);
    table.state(world, &log);
    table.destroy(world);
    EXPECT_EQ(log.take(), "count:9u ");
}

TEST(AdapterHeader, FindsTheOptionalMembers) {
    const redoubt_simulation& table = *table_of<FullAdapter>("full", "full-1");
    EXPECT_EQ(table.can, unsigned{REDOUBT_CAN_REUSE | REDOUBT_CAN_EVENTS});
    EXPECT_EQ(std::tuple(table.tick_rate, table.width, table.height, table.bot_every),
              std::tuple(30U, 16.0, 9.0, 15U));
    EXPECT_STREQ(table.commands, "[]");
    EXPECT_STREQ(table.files[0], "*.map");
    EXPECT_STREQ(table.bots[1], "busy");
    EXPECT_EQ(table.bots[2], nullptr);

    CallLog log;
    void* world = table.create(1, "cave", &log);
    EXPECT_STREQ(table.apply(world, "dig", &log), "cave");
    EXPECT_EQ(table.step(world, &log), REDOUBT_LOST);
    EXPECT_EQ(log.take(), "{ type:dig end { type:hit amount:2 end ");
    table.save(world, &log);
    table.load(world, "hills", 4, &log);
    table.check(world, &log);
    table.bot(world, "busy", 3, &log);
    table.draw(world, 640, 320, &log);
    table.destroy(world);
    EXPECT_EQ(log.take(), "<cave> hill busy 3u shape:2u ");
}

TEST(AdapterHeader, TurnsExceptionsIntoErrors) {
    const redoubt_simulation& table = *table_of<FullAdapter>("full", "full-1");
    CallLog log;
    EXPECT_EQ(table.create(0, nullptr, &log), nullptr);
    EXPECT_EQ(log.take(), "error:no seed ");
    void* world = table.create(1, nullptr, &log);
    table.state(world, &log);
    EXPECT_EQ(log.take(), "error:no state ");
    EXPECT_EQ(table.apply(world, "throw", &log), nullptr);
    EXPECT_THAT(log.take(), testing::StartsWith("error:"));
    table.destroy(world);
}

}  // namespace
}  // namespace redoubt::adapter
