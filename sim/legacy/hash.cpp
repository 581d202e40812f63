#include "sim/legacy/hash.hpp"

#include <bit>
#include <charconv>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "sim/legacy/field.hpp"
#include "sim/legacy/state_hash.hpp"
#include "sim/village/rules/world.hpp"

namespace redoubt::inline legacy {
namespace {

static_assert(std::endian::native == std::endian::little, "the words must be swapped before they are hashed");

template <class Word, std::size_t Count>
Hash hash_words(const std::array<Word, Count>& words) {
    return XXH3_64bits(words.data(), sizeof words);
}

template <class Entity>
consteval std::size_t count_fields() {
    std::size_t count = 0;
    const Entity entity{};
    Entity::fields(entity, [&](auto&&...) { ++count; });
    return count;
}

/// What one entity adds to its section, its part of the count included.
template <class Entity>
Hash share_of(const Entity& entity) {
    std::array<std::int64_t, count_fields<Entity>()> words;
    std::size_t next = 0;
    Entity::fields(entity, [&](const char* /*name*/, auto field) { words[next++] = to_raw(field); });
    return 1 + hash_words(words);
}

Hash sum_of(const auto& entities) {
    Hash sum = 0;
    for (const auto& entity : entities) sum += share_of(entity);
    return sum;
}

}  // namespace

Hash StateHash::whole() const { return hash_words(sections); }

// Flattened, so that an entity goes from its store into XXH3 without being put together in memory.
[[gnu::flatten]] StateHash hash_of(const World& world) {
    Hash enemies = 0;
    world.for_each_enemy([&](const Enemy& enemy) { enemies += share_of(enemy); });
    Hash drops = 0;
    world.drops.for_each(world.tick(), [&](const Drop& drop) { drops += share_of(drop); });
    const Hash game = share_of(world.globals) + sum_of(world.towers.upgrades());
    return {{game, enemies, sum_of(world.towers.all()), sum_of(world.bullets), drops, share_of(world.hero)}};
}

StateHash hash_of(const State& state) {
    return {{share_of(state.globals) + sum_of(state.upgrades), sum_of(state.enemies), sum_of(state.towers),
             sum_of(state.bullets), sum_of(state.drops), share_of(state.hero)}};
}

Hash hash_input(Hash earlier, Tick tick, std::string_view command) {
    return hash_words(
        std::array{earlier, static_cast<Hash>(tick.raw), Hash{XXH3_64bits(command.data(), command.size())}});
}

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

std::optional<Hash> parse_hex(std::string_view text) {
    Hash hash = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(end - text.size(), end, hash, 16).ptr != end)
        return std::nullopt;
    return hash;
}

}  // namespace redoubt::inline legacy
