#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "core/memory/tracker/sites.hpp"

// What a Tracker finds. Sizes are those that were asked for, in bytes.
namespace redoubt::memory {

/// Any further tags are charged to the last of these.
inline constexpr std::size_t kMaxTags = 32;

/// The figures of a site, a tag or the whole.
struct Account {
    std::int64_t live_bytes = 0;
    std::int64_t peak_bytes = 0;     ///< Its own highest.
    std::int64_t at_peak_bytes = 0;  ///< What it held when the whole was at its highest.
    std::int64_t allocations = 0;
    std::int64_t allocated_bytes = 0;

    /// Those that add up over sites. A finished run has leaked what still lives.
    static void fields(auto& self, auto&& field) {
        field("leaked_bytes", self.live_bytes);
        field("allocations", self.allocations, json::kRequired);
        field("allocated_bytes", self.allocated_bytes);
        field("at_peak_bytes", self.at_peak_bytes);
    }
};

struct TagFindings : Account {
    std::string name{};

    static void fields(auto& self, auto&& field) {
        Account::fields(self, field);
        field("name", self.name, json::kRequired);
        field("peak_bytes", self.peak_bytes, json::kRequired);
    }
};

struct SiteFindings : Account {
    Site site{};
    std::size_t tag = 0;  ///< An index into the tags.
    std::int64_t largest_bytes = 0;
    std::int32_t largest_tick = 0;
    std::int64_t live_blocks = 0;
    std::int32_t oldest_tick = INT32_MAX;  ///< Of those.
};

/// A free of a block that was not live. It was not carried out.
struct BadFree {
    enum class Kind : std::uint8_t { twice, foreign };

    Kind kind;
    std::int32_t tick;
    Site site;

    // These are known of a block that was freed twice.
    std::int64_t bytes = 0;
    Stack allocated_at{};
    Stack freed_at{};  ///< The innermost call alone.
};

/// The fullest moment of a stretch of time.
struct FullestMoment {
    std::int64_t bytes = 0;
    std::array<std::int64_t, kMaxTags> by_tag{};
};

struct Findings {
    Account whole{};
    std::int32_t peak_tick = 0;
    std::vector<TagFindings> tags{};    ///< In order of their first use. Some may have no allocations.
    std::vector<SiteFindings> sites{};  ///< Likewise, but each has some.
    std::vector<BadFree> bad_frees{};   ///< The first of each site.
    std::int64_t own_bytes = 0;         ///< Of the tracker's table of blocks.
};

}  // namespace redoubt::memory
