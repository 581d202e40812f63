// A wrecking ball on Box2D, attached to Redoubt. Knock every crate off the table within 30 seconds.
#include <cmath>
#include <sstream>
#include <vector>

#include <box2d/box2d.h>
#include <redoubt/simulation.hpp>

namespace {

using namespace redoubt::adapter;

// In metres. Down is +y, as in Redoubt's pictures.
constexpr float kWidth = 16;
constexpr float kHeight = 9;
constexpr float kFloor = 8.5F;
constexpr float kTableTop = 6;
constexpr int kTickRate = 60;

struct Body {
    std::string_view kind;
    b2Body* body;
    b2Vec2 size;
};

/// Bodies and joints are numbered from 1 as they are made. An address would differ from run to run.
struct Joint {
    int id;
    int from;
    int to;
    b2Joint* joint;
};

class Physics {
public:
    explicit Physics(std::uint64_t seed) {
        const int beam = add_body("wall", {kWidth / 2, 0.25F}, {kWidth, 0.5F});
        add_body("wall", {kWidth / 2, kFloor + 0.5F}, {kWidth, 1});
        add_body("wall", {-0.25F, kHeight / 2}, {1, kHeight});
        add_body("wall", {kWidth + 0.25F, kHeight / 2}, {1, kHeight});
        add_body("table", {9.5F, (kTableTop + kFloor) / 2}, {1.6F, kFloor - kTableTop});

        int above = beam;
        float y = 0.5F;
        for (int i = 0; i < 5; ++i, y += 0.9F)
            above = hang(above, add_body("link", {7, y + 0.45F}, {0.15F, 0.9F}), y);
        ball_ = hang(above, add_body("ball", {7, y + 0.55F}, {1.1F, 1.1F}), y);

        // Each crate lies a little to one side, as three bits of the seed say.
        y = kTableTop - 0.4F;
        for (int i = 0; i < 4; ++i, y -= 0.8F, seed /= 8)
            add_body("crate", {9.36F + 0.04F * static_cast<float>(seed % 8), y}, {0.8F, 0.8F});
    }

    std::string apply(const std::string& command) {
        std::istringstream words(command);
        std::string verb;
        float number = 0;
        if (!(words >> verb >> number) || !words.eof()) verb.clear();
        if (verb == "push") return push(number);
        if (verb == "cut") return cut(number);
        return "expected 'push SPEED' or 'cut JOINT'";
    }

    Outcome step() {
        world_.Step(1.0F / kTickRate, 8, 3);
        ++ticks_;
        for (const Body& b : bodies_) {
            if (b.kind == "crate" && b.body->GetPosition().y < kTableTop)
                return ticks_ < 30 * kTickRate ? Outcome::running : Outcome::lost;
        }
        return Outcome::won;
    }

    void state(ObjectWriter out) const {
        int id = 0;
        out.list("bodies", bodies_, [&](ObjectWriter item, const Body& b) {
            const b2Vec2 at = b.body->GetPosition();
            const b2Vec2 velocity = b.body->GetLinearVelocity();
            item.field("id", ++id).field("kind", b.kind).field("awake", b.body->IsAwake());
            item.field("x", at.x).field("y", at.y).field("angle", b.body->GetAngle());
            item.field("vx", velocity.x).field("vy", velocity.y).field("spin", b.body->GetAngularVelocity());
        });
        out.list("joints", joints_, [](ObjectWriter item, const Joint& j) {
            item.field("id", j.id).field("from", j.from).field("to", j.to);
            item.field("force", j.joint->GetReactionForce(kTickRate).Length());
        });
    }

    static void describe(Description& game) {
        game.reuse = true;
        game.tick_rate = kTickRate;
        game.width = kWidth;
        game.height = kHeight;
        game.bots = {"swinger"};
        game.bot_every = kTickRate / 2;
        game.commands = R"([{"name": "push", "args": [{"number": [-3, 3]}]},
                            {"name": "cut", "args": [{"id": "joints"}]}])";
    }

    void check(ArrayWriter broken) const {
        for (const Body& b : bodies_) {
            const b2Vec2 at = b.body->GetPosition();
            if (b.body->GetType() == b2_dynamicBody &&
                (at.x < 0 || at.x > kWidth || at.y < 0 || at.y > kHeight))
                broken.add("a " + std::string(b.kind) + " went through a wall");
        }
    }

    /// Pushes the ball the way that it is going, as one pushes a swing.
    void bot(std::string_view /*name*/, std::uint64_t /*seed*/, ArrayWriter commands) const {
        commands.add(body(ball_)->GetLinearVelocity().x > 0 ? "push 2" : "push -2");
    }

    /// Shapes are in the units of the field, so the size of the picture does not matter.
    void draw(std::uint32_t /*width*/, std::uint32_t /*height*/, ObjectWriter out) const {
        out.field("background", "#cfe3ee").array("shapes", [&](ArrayWriter shapes) {
            for (const Body& b : bodies_) shapes.object([&](ObjectWriter shape) { draw_body(shape, b); });
            for (const Joint& j : joints_)
                shapes.object(
                    [&](ObjectWriter shape) { draw_disc(shape, j.joint->GetAnchorA(), 0.11F, "#d9482b"); });
        });
    }

private:
    static void draw_disc(ObjectWriter shape, b2Vec2 at, float radius, const char* color) {
        shape.field("type", "circle")
            .field("x", at.x)
            .field("y", at.y)
            .field("radius", radius)
            .field("color", color);
    }

    static void draw_body(ObjectWriter shape, const Body& b) {
        if (b.kind == "ball") {
            draw_disc(shape, b.body->GetPosition(), b.size.x / 2, "#23272e");
            return;
        }
        // The rectangle turns about its centre. A crate is drawn a little small, so that each stands out in a
        // pile.
        const bool is_crate = b.kind == "crate";
        const b2Vec2 size = (is_crate ? 0.96F : 1.0F) * b.size;
        const b2Vec2 corner = b.body->GetPosition() - 0.5F * size;
        shape.field("type", "rect")
            .field("x", corner.x)
            .field("y", corner.y)
            .field("w", size.x)
            .field("h", size.y);
        shape.field("angle", b.body->GetAngle()).field("color", is_crate ? "#c98a3c" : "#56616e");
    }

    b2Body* body(int id) const { return bodies_[id - 1].body; }

    int add_body(std::string_view kind, b2Vec2 centre, b2Vec2 size) {
        b2BodyDef definition;
        definition.type = kind == "wall" || kind == "table" ? b2_staticBody : b2_dynamicBody;
        definition.position = centre;
        b2Body* made = world_.CreateBody(&definition);
        if (kind == "ball") {
            b2CircleShape circle;
            circle.m_radius = size.x / 2;
            made->CreateFixture(&circle, 8);
        } else {
            b2PolygonShape box;
            box.SetAsBox(size.x / 2, size.y / 2);
            made->CreateFixture(&box, kind == "link" ? 10 : 1);
        }
        bodies_.push_back({kind, made, size});
        return static_cast<int>(bodies_.size());
    }

    /// Hinges one body under another at that height, and returns the lower.
    int hang(int upper, int lower, float y) {
        b2RevoluteJointDef hinge;
        hinge.Initialize(body(upper), body(lower), {body(lower)->GetPosition().x, y});
        joints_.push_back({static_cast<int>(joints_.size()) + 1, upper, lower, world_.CreateJoint(&hinge)});
        return lower;
    }

    std::string push(float speed) {
        b2Body* ball = body(ball_);
        if (std::abs(speed) > 3) return "a push adds at most 3 metres a second";
        if (std::abs(ball->GetLinearVelocity().x + speed) > 12) return "the ball is too fast";
        ball->ApplyLinearImpulseToCenter({speed * ball->GetMass(), 0}, true);
        return "";
    }

    std::string cut(float id) {
        for (auto j = joints_.begin(); j != joints_.end(); ++j) {
            if (static_cast<float>(j->id) != id) continue;
            world_.DestroyJoint(j->joint);
            joints_.erase(j);
            return "";
        }
        return "no such joint";
    }

    b2World world_{{0, 10}};
    std::vector<Body> bodies_;
    std::vector<Joint> joints_;
    int ball_ = 0;
    int ticks_ = 0;
};

}  // namespace

REDOUBT_SIMULATION(Physics, "physics", "physics-1")
