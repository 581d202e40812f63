#include "sim/attach/state_hasher.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt::attach {
namespace {

void hash_number(StateHasher& hasher, const MemberKey& key, std::string_view digits) {
    if (const std::optional<std::int64_t> integer = parse_integer(digits))
        hasher.integer(key, *integer);
    else if (const std::optional<std::uint64_t> large = parse_unsigned(digits))
        hasher.unsigned_integer(key, *large);
    else if (const std::optional<double> number = parse_number(digits))
        hasher.number(key, *number);
    else if (digits.ends_with("NaN"))
        hasher.number(key, NAN);
    else
        hasher.number(key, digits.starts_with('-') ? -HUGE_VAL : HUGE_VAL);
}

// NOLINTNEXTLINE(misc-no-recursion): json::kMaxDepth bounds it.
void hash_json(StateHasher& hasher, const MemberKey& key, json::Value value) {
    switch (value.type()) {
        case json::Type::null: hasher.null(key); return;
        case json::Type::boolean: hasher.boolean(key, *value.boolean()); return;
        case json::Type::number: hash_number(hasher, key, value.digits()); return;
        case json::Type::string: hasher.string(key, *value.string()); return;
        case json::Type::array:
        case json::Type::object: break;
    }
    hasher.begin(key, value.type() == json::Type::array);
    for (const json::Value item : value.items()) hash_json(hasher, {}, item);
    for (const json::Member member : value.members()) hash_json(hasher, member.name(), member.value);
    hasher.end();
}

}  // namespace

StateHash StateDigest::hash() const {
    StateHash hash{{{"game", static_cast<Hash>(rest)}}};
    for (const List& list : lists) {
        // A checkpoint has hashes of its own by these two names.
        std::string_view name = list.name;
        if (name == "game") name = "game[]";
        if (name == "input") name = "input[]";
        hash.sections.push_back({name, static_cast<Hash>(list.hash)});
    }
    return hash;
}

void StateHasher::unsigned_integer(const MemberKey& key, std::uint64_t value) {
    if (std::in_range<std::int64_t>(value)) {
        integer(key, static_cast<std::int64_t>(value));
        return;
    }
    if (is_id(key)) note_id(Value(value), mix(kLarge, value));
    add(key, kLarge, value);
}

void StateHasher::string(const MemberKey& key, std::string_view value) {
    const Hash hash = hash_text(value);
    if (is_id(key)) note_id(Value(std::string(value)), hash);
    add(key, kString, hash);
}

void StateHasher::other_number(const MemberKey& key, double value) {
    if (value >= 0x1p63 && value < 0x1p64) {
        unsigned_integer(key, static_cast<std::uint64_t>(value));
    } else if (value >= -0x1p63 && value < 0x1p63 &&
               value == static_cast<double>(static_cast<std::int64_t>(value))) {
        integer(key, static_cast<std::int64_t>(value));
    } else {
        // NaNs differ in bits that JSON does not keep.
        const Hash bits = std::isnan(value) ? ~Hash{0} : std::bit_cast<Hash>(value);
        if (!std::isfinite(value))
            note_bad_number(key, value);
        else if (is_id(key))
            note_id(Value(value), mix(kFraction, bits));
        add(key, kFraction, bits);
    }
}

void StateHasher::note_bad_number(const MemberKey& key, double value) {
    if (bad_number_) return;
    std::vector<std::string> steps;
    for (std::size_t depth = 0; depth <= depth_; ++depth) {
        const std::string_view name = depth == depth_ ? key.text : open_[depth + 1].name;
        steps.push_back(open_[depth].is_array ? fmt::format("[{}]", open_[depth].items)
                                              : fmt::format("{}{}", depth > 0 ? "." : "", name));
    }
    steps.resize(std::max(steps.size(), kEntityDepth));
    bad_number_ = {
        steps[0], steps[1],
        join(std::span(steps).subspan(kEntityDepth), "") + (std::isnan(value) ? " is NaN" : " is infinite"),
        depth_ >= kEntityDepth && open_[1].is_array};
}

void StateHasher::note_id(Value id, Hash hash) {
    integer_id_.reset();
    other_id_ = std::move(id);
    id_hash_ = hash;
}

void StateHasher::begin(const MemberKey& key, bool is_array) {
    Container& container = open_[++depth_];
    container.is_array = is_array;
    container.key = key.hash;
    container.hash = 0;
    container.items = 0;
    if (!open_[depth_ - 1].is_array) container.name = key.text;
}

void StateHasher::end() {
    const Container& closed = open_[depth_--];
    if (depth_ + 1 == kEntityDepth) end_entity(closed.hash);
    if (depth_ == 0 && closed.is_array && closed.items == list_.entities)
        end_list(closed);
    else
        add(closed.key, closed.is_array ? kArray : kObject, closed.hash);
    if (depth_ > 0 || list_.entities == 0) return;
    list_ = {};
    std::ranges::fill(ids_, 0);
}

void StateHasher::end_entity(Hash hash) {
    const bool has_id = id_hash_.has_value();
    const Hash id_hash = id_hash_.value_or(0);
    id_hash_.reset();
    if (bad_number_ && std::exchange(bad_number_->awaits_id, false) && has_id)
        bad_number_->entity = fmt::format("[{}]", to_string(id()));
    if (!has_id || !open_[1].is_array) return;
    list_.sum += mix(kObject, hash);
    ++list_.entities;
    if (!add_id(id_hash) && !list_.repeated_id) list_.repeated_id = id();
}

void StateHasher::end_list(const Container& list) {
    add(list.key, kList, 0);
    digest_.lists.push_back({list.name, static_cast<std::int64_t>(mix(list_.sum, list.key)), list_.entities});
    if (list_.repeated_id && !digest_.flaw)
        digest_.flaw =
            fmt::format("{0}[{1}].id is used twice", printable(list.name), to_string(*list_.repeated_id));
}

bool StateHasher::add_id(Hash id) {
    const auto insert = [&](Hash hash) {
        std::size_t slot = (hash >> 1) & (ids_.size() - 1);
        while (ids_[slot] != 0 && ids_[slot] != hash) slot = (slot + 1) & (ids_.size() - 1);
        return std::exchange(ids_[slot], hash) == 0;
    };
    if (list_.entities * 4 > std::ssize(ids_)) {
        for (const Hash known : std::exchange(ids_, std::vector<Hash>(ids_.size() * 2))) {
            if (known != 0) insert(known);
        }
    }
    return insert(id | 1);
}

StateDigest StateHasher::finish() {
    digest_.rest = static_cast<std::int64_t>(mix(kObject, std::exchange(open_[0].hash, 0)));
    std::ranges::sort(digest_.lists, {}, &StateDigest::List::name);
    if (const std::optional<BadNumber> bad = std::exchange(bad_number_, std::nullopt))
        digest_.flaw = printable(bad->list + bad->entity + bad->rest);
    return std::exchange(digest_, {});
}

StateDigest digest_of(json::Value state, StateHasher& hasher) {
    for (const json::Member member : state.members()) hash_json(hasher, member.name(), member.value);
    return hasher.finish();
}

}  // namespace redoubt::attach
