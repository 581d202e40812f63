// Attaches the game to Redoubt as a shared library. redoubt/simulation.hpp describes each member.
#include <sstream>
#include <stdexcept>

#include <redoubt/simulation.hpp>

#include "game.hpp"

namespace {

using namespace redoubt::adapter;

class Adapter {
public:
    explicit Adapter(std::uint64_t seed) : game_(seed) {}

    std::string apply(const std::string& command, EventWriter events) {
        std::istringstream words(command);
        std::string verb;
        std::string kind;
        int x = 0;
        int y = 0;
        int id = 0;
        std::string refusal = "expected 'build X Y fire|ice' or 'sell ID'";
        words >> verb;
        if (verb == "build" && words >> x >> y >> kind && words.eof() && (kind == "fire" || kind == "ice"))
            refusal = game_.build(x, y, kind);
        if (verb == "sell" && words >> id && words.eof()) refusal = game_.sell(id);
        pass_on(events);
        return refusal;
    }

    Outcome step(EventWriter events) {
        game_.step();
        pass_on(events);
        if (game_.is_lost()) return Outcome::lost;
        return game_.is_won() ? Outcome::won : Outcome::running;
    }

    void state(ObjectWriter out) const {
        out.field("random", game_.random).field("ticks", game_.ticks);
        out.field("gold", game_.gold).field("lives", game_.lives).field("spawned", game_.spawned);
        out.field("next_spawn", game_.next_spawn).field("next_id", game_.next_id);
        out.list("creeps", game_.creeps, [](ObjectWriter item, const lanes::Creep& creep) {
            item.field("id", creep.id).field("kind", creep.kind).field("x", creep.x).field("y", creep.y);
            item.field("hp", creep.hp).field("chill", creep.chill);
        });
        out.list("towers", game_.towers, [](ObjectWriter item, const lanes::Tower& tower) {
            item.field("id", tower.id).field("kind", tower.kind).field("x", tower.x).field("y", tower.y);
            item.field("reload", tower.reload);
        });
    }

    // The other public members are optional.

    static void describe(Description& game) {
        game.reuse = true;
        game.tick_rate = 30;
        game.width = lanes::kWidth;
        game.height = lanes::kHeight;
        game.bots = {"builder", "careless"};
        game.bot_every = 15;
        game.commands = R"([
            {"name": "build", "args": [{"int": [1, 15]}, {"int": [1, 7]}, {"one_of": ["fire", "ice"]}]},
            {"name": "sell", "args": [{"id": "towers"}]}
        ])";
    }

    std::string save() const {
        std::ostringstream out;
        out.precision(17);  // With fewer digits, a double may come back changed.
        const auto put = [&](const auto&... values) { ((out << values << ' '), ...); };
        put(game_.random, game_.ticks, game_.gold, game_.lives, game_.spawned, game_.next_spawn,
            game_.next_id);
        put(game_.creeps.size(), game_.towers.size());
        for (const lanes::Creep& c : game_.creeps) put(c.id, c.kind, c.x, c.y, c.hp, c.chill);
        for (const lanes::Tower& t : game_.towers) put(t.id, t.kind, t.x, t.y, t.reload);
        return out.str();
    }

    void load(std::string_view saved) {
        std::istringstream in{std::string(saved)};
        const auto get = [&](auto&... values) {
            if (!(in >> ... >> values)) throw std::runtime_error("the saved game is damaged");
        };
        std::size_t creeps = 0;
        std::size_t towers = 0;
        get(game_.random, game_.ticks, game_.gold, game_.lives, game_.spawned, game_.next_spawn,
            game_.next_id);
        get(creeps, towers);
        for (lanes::Creep c; creeps > 0; --creeps) {
            get(c.id, c.kind, c.x, c.y, c.hp, c.chill);
            game_.creeps.push_back(c);
        }
        for (lanes::Tower t; towers > 0; --towers) {
            get(t.id, t.kind, t.x, t.y, t.reload);
            game_.towers.push_back(t);
        }
    }

    void check(ArrayWriter broken) const {
        for (const lanes::Creep& creep : game_.creeps)
            if (creep.hp <= 0) broken.add("creep " + std::to_string(creep.id) + " is dead but still walks");
        if (game_.gold < 0) broken.add("gold is negative");
    }

    /// A bot only reads the game. To roll the game's generator here would change the play.
    void bot(std::string_view name, std::uint64_t seed, ArrayWriter commands) const {
        if (game_.gold < lanes::kTowerCost) return;
        const std::uint64_t built = game_.towers.size();
        const std::uint64_t spot = (seed % 60 + game_.random) % 60;
        const std::uint64_t x = name == "builder" ? 6 + built / 2 : 1 + spot % 15;
        const std::uint64_t y = name == "builder" ? 3 + built % 2 * 2 : 1 + spot / 15 * 2;
        const char* kind = built % 5 == 4 ? "ice" : "fire";
        commands.add("build " + std::to_string(x) + ' ' + std::to_string(y) + ' ' + kind);
    }

private:
    void pass_on(EventWriter events) {
        for (const lanes::Event& event : game_.events) {
            events.add(event.type, [&](ObjectWriter out) {
                out.field("target", event.target).field("x", event.x).field("y", event.y);
            });
        }
        game_.events.clear();
    }

    lanes::Game game_;
};

}  // namespace

REDOUBT_SIMULATION(Adapter, "lanes", "lanes-1")
