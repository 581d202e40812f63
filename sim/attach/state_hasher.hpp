#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/random.hpp"
#include "sim/interface/hash.hpp"
#include "sim/interface/value.hpp"

namespace redoubt::attach {

/// What a checkpoint needs of a state.
struct StateDigest {
    struct List {
        std::string name{};
        std::int64_t hash = 0;  ///< Signed, as all integers are that JSON is read into.
        std::int64_t count = 0;

        static void fields(auto& self, auto&& field) {
            field("name", self.name);
            field("hash", self.hash);
            field("count", self.count);
        }
    };

    std::int64_t rest = 0;              ///< The hash of all that is in no list, and of the lists' names.
    std::vector<List> lists{};          ///< The lists of entities, by name.
    std::optional<std::string> flaw{};  ///< The first NaN, infinity or repeated id, in words.

    StateHash hash() const;

    static void fields(auto& self, auto&& field) {
        field("rest", self.rest);
        field("lists", self.lists);
        field("flaw", self.flaw, json::kIfAny);
    }
};

/// The name of a member of an object. An item of an array has none.
struct MemberKey {
    std::string_view text;
    Hash hash = 0xcbf29ce484222325;

    constexpr MemberKey(std::string_view name = {}) : text(name) {
        for (const char c : name) add(c);
    }

    /// It reads the name only once. `name` may be null.
    constexpr MemberKey(const char* name) {
        std::size_t size = 0;
        while (name != nullptr && name[size] != '\0') add(name[size++]);
        text = {name, size};
    }

private:
    /// FNV-1a, since keys are too short for a wider hash to pay.
    constexpr void add(char c) { hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3; }
};

/// Hashes a state as its values go by, with no tree in memory. Members and entities are summed, so their
/// order means nothing, and a number counts by its value. Replays hold these hashes, so they must never
/// change.
class StateHasher {
public:
    void integer(const MemberKey& key, std::int64_t value) {
        if (is_id(key)) {
            integer_id_ = value;
            id_hash_ = mix(kInteger, value);
        }
        add(key, kInteger, value);
    }

    void number(const MemberKey& key, double value) {
        if (std::abs(value) < 0x1p52 && value != static_cast<double>(static_cast<std::int64_t>(value)) &&
            !is_id(key))
            add(key, kFraction, std::bit_cast<Hash>(value));
        else
            other_number(key, value);
    }

    void unsigned_integer(const MemberKey& key, std::uint64_t value);
    void boolean(const MemberKey& key, bool value) { add(key, kBoolean, value ? 1 : 0); }
    void null(const MemberKey& key) { add(key, kNull, 0); }
    void string(const MemberKey& key, std::string_view value);

    /// Containers nest at most json::kMaxDepth deep, and each must be ended.
    void begin(const MemberKey& key, bool is_array);
    void end();

    /// Ends the state, and makes the hasher ready for another.
    StateDigest finish();

private:
    /// Each type of value has a tag, so that no two are hashed alike.
    using Type = Hash;
    static constexpr Type kNull = 0, kBoolean = 1, kInteger = 2, kLarge = 3, kFraction = 4, kString = 5,
                          kArray = 6, kObject = 7, kList = 8;

    /// The state itself is at depth 0, so a list of entities is at 1 and an entity at 2.
    static constexpr std::size_t kEntityDepth = 2;

    struct Container {
        bool is_array = false;
        Hash key = 0;
        Hash hash = 0;
        std::int64_t items = 0;
        std::string name{};
    };

    /// The array at depth 1, which is a list if all its items turn out to be entities.
    struct PossibleList {
        Hash sum = 0;
        std::int64_t entities = 0;
        std::optional<Value> repeated_id{};
    };

    /// A number that is not finite. If it is in an entity, the id may come after it.
    struct BadNumber {
        std::string list;
        std::string entity;
        std::string rest;
        bool awaits_id;
    };

    bool is_id(const MemberKey& key) const {
        return key.hash == MemberKey("id").hash && depth_ == kEntityDepth;
    }

    void add(const MemberKey& key, Type type, Hash bits) { add(key.hash, type, bits); }
    void add(Hash key, Type type, Hash bits) {
        Container& top = open_[depth_];
        if (top.is_array) {
            top.hash = mix(top.hash ^ type, bits);
            ++top.items;
        } else {
            top.hash += mix(key ^ type, bits);
        }
    }

    void other_number(const MemberKey& key, double value);
    [[gnu::noinline]] void note_bad_number(const MemberKey& key, double value);
    [[gnu::noinline]] void note_id(Value id, Hash hash);
    Value id() const { return integer_id_ ? Value(*integer_id_) : other_id_; }
    void end_entity(Hash hash);
    [[gnu::noinline]] void end_list(const Container& list);

    /// Returns false if the list has had this id before.
    bool add_id(Hash id);

    std::array<Container, json::kMaxDepth + 1> open_{};
    std::size_t depth_ = 0;
    PossibleList list_;
    std::optional<Hash> id_hash_;  ///< Of the entity that is open.
    std::optional<std::int64_t>
        integer_id_;  ///< It is kept apart from any other since a Value is slow to set.
    Value other_id_;
    std::vector<Hash> ids_ = std::vector<Hash>(64);  ///< A hash table, in which zero is an empty slot.
    std::optional<BadNumber> bad_number_;
    StateDigest digest_;
};

/// The same for a state in JSON, which must be an object.
StateDigest digest_of(json::Value state, StateHasher& hasher);

}  // namespace redoubt::attach
