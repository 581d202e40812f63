#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/io/result.hpp"
#include "sim/village/content/names.hpp"

namespace redoubt {

/// A key, or a whole tower, that is not read although it could change the play.
struct UnreadKey {
    std::string code;  ///< That of its warning.
    std::string name;  ///< As the file first spells it.
    bool is_ignored;   ///< The config lists it in `rules.ignore`.
    Position where{};
    std::string meant{};  ///< The key that it may misspell.
};

/// Collects what is wrong with one file. It lists only so many problems of each code, so that a mistake made
/// a million times neither takes long nor hides the others.
class Problems {
public:
    static constexpr int kMaxPerCode = 100;

    /// `place` is a Position, or anything with a `position()`, which is called only if the problem is listed.
    void error(std::string_view code, const auto& place, std::string message) {
        if (count(code)) listed_.push_back({std::string(code), std::move(message), position_of(place)});
    }
    void warning(std::string_view code, const auto& place, std::string message) {
        if (count(code))
            listed_.push_back({std::string(code), std::move(message), position_of(place), Severity::warning});
    }
    void add(Diagnostic diagnostic);

    /// Returns the value of a result, or lists its error.
    template <class T>
    std::optional<T> take(Result<T> result) {
        if (result) return *std::move(result);
        add(result.error());
        return std::nullopt;
    }

    /// Takes the names in `rules.ignore`, which match in any case and with any separators.
    void ignore(std::span<const std::string> names);
    bool ignores(std::string_view name) const;

    /// Remembers a key the first time that it is seen, and returns it if it deserves costly details. The
    /// caller gives its warning.
    UnreadKey* note_unread(std::string_view code, std::string_view name, const auto& place) {
        if (!seen_.emplace(code, fold(name)).second) return nullptr;
        UnreadKey& key = unread_.emplace_back(UnreadKey{std::string(code), std::string(name), ignores(name)});
        if (unread_.size() > kMaxPerCode) return nullptr;
        key.where = position_of(place);
        return &key;
    }
    const std::vector<UnreadKey>& unread() const { return unread_; }

    bool has(std::string_view code) const { return counts_.contains(code); }

    /// Whether one more problem of this code would be listed, and so deserves a costly message.
    bool has_room_for(std::string_view code) const;

    /// Appends the problems in the order of their positions, then a note on those that were left out.
    void move_to(std::vector<Diagnostic>& diagnostics) &&;

private:
    static Position position_of(const Position& place) { return place; }
    static Position position_of(const auto& place) { return place.position(); }

    /// Counts a problem, and says whether to list it.
    bool count(std::string_view code) { return ++counts_[std::string(code)] <= kMaxPerCode; }

    std::vector<Diagnostic> listed_;
    std::map<std::string, int, std::less<>> counts_;
    std::set<std::string> ignored_;  ///< Folded.
    std::vector<UnreadKey> unread_;
    std::set<std::pair<std::string, std::string>> seen_;  ///< Their codes and folded names.
};

}  // namespace redoubt
