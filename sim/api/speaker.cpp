#include <algorithm>

#include <redoubt/speaker.hpp>

#include "sim/api/parts.hpp"
#include "sim/api/skin.hpp"
#include "sim/village/view/sound/soundtrack.hpp"

namespace redoubt::api {

static_assert(Speaker::kSampleRate == redoubt::kSampleRate);

struct Speaker::Parts {
    Parts(std::shared_ptr<const World::Parts> heard, Sounds sounds)
        : source(std::move(heard)),
          soundtrack(*source->world().game, std::move(sounds), source->play.tick()) {}

    std::shared_ptr<const World::Parts> source;
    Soundtrack soundtrack;
    Sound mixed;
};

Speaker::Speaker(const World& world) : Speaker(world, GameSkin(world.game())) {}
Speaker::Speaker(const World& world, const GameSkin& skin)
    : parts_(std::make_unique<Parts>(world.parts_, skin.parts_->all_sounds())) {}
Speaker::Speaker(Speaker&& other) noexcept = default;
Speaker& Speaker::operator=(Speaker&& other) noexcept = default;
Speaker::~Speaker() = default;

void Speaker::mix(std::span<std::int16_t> samples) {
    const redoubt::World& world = parts_->source->world();
    parts_->soundtrack.hear_live(world.globals, world.history.recent());
    parts_->mixed.resize(samples.size() / kChannels);
    parts_->soundtrack.render(parts_->mixed);
    auto next = samples.begin();
    for (const Sample sample : parts_->mixed) {
        *next++ = sample.left;
        *next++ = sample.right;
    }
    std::fill(next, samples.end(), 0);
}

}  // namespace redoubt::api
