#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/io/json.hpp"
#include "sim/village/content/keys.hpp"
#include "sim/village/content/problems.hpp"

// Reads JSON objects by the table of keys.
namespace redoubt {

/// The members of one object, sorted under the keys of its section.
class Members {
public:
    /// Reports the unknown keys, and those that are given twice with different values.
    Members(Section section, json::Value object, Problems& problems);

    /// The member that gives one of the section's keys, in whatever spelling.
    const std::optional<json::Member>& operator[](const Key& key) const;
    const std::optional<json::Member>& operator[](std::string_view name) const;

private:
    Section section_;
    std::array<std::optional<json::Member>, kMaxKeysInSection> members_{};
};

/// Reads an object's numbers into a record, and returns its members so that the caller can read the rest.
Members read_record(Section section, json::Value object, Record record, Problems& problems);

/// Reads one number of a key. `name` is the key as the user spells it.
std::optional<std::int64_t> read_number(const Key& key, std::string_view name, json::Value value,
                                        Problems& problems);

/// Reads a number, or an array of them by level, into every level of a key.
void read_levels(const Key& key, std::string_view name, json::Value value, Record record, Problems& problems);

/// Whether a value has the type. If not, reports that `what` must have it.
bool expect_type(json::Value value, json::Type type, std::string_view what, Problems& problems);
bool expect_type(const json::Member& member, json::Type type, Problems& problems);

/// Reports two members that name one thing, unless their values agree.
void expect_agreement(const json::Member& earlier, const json::Member& later, Problems& problems);

}  // namespace redoubt
