#pragma once

#include <bitset>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "core/io/json.hpp"

namespace redoubt::json {

/// Reads the JSON that replays consist of, several times as fast as a whole parser: no white space, no
/// escapes, only ASCII, and only integers. At anything else it gives up, and the whole parser starts over.
///
/// It tells `events` what nlohmann's SAX parser would, and moves `mark` as far as that would have read.
template <class Events>
class CompactReader {
public:
    CompactReader(std::string_view text, const char*& mark, Events& events)
        : rest_(text), mark_(mark), events_(events) {}

    /// Whether all of the text was one such value, and every event was accepted.
    bool read() {
        for (;;) {
            const std::size_t outer = depth_;
            if (!begin_value()) return false;
            const bool is_first = depth_ > outer && !rest_.starts_with(closer());
            if (!is_first) {
                while (depth_ > 0 && take(closer())) close();
                if (depth_ == 0) return rest_.empty();
                if (!take(',')) return false;
            }
            if (is_object_[depth_] && !(string() && take(':'))) return false;
        }
    }

private:
    char closer() const { return is_object_[depth_] ? '}' : ']'; }

    void skip(std::size_t bytes) {
        rest_.remove_prefix(bytes);
        mark_ = std::to_address(rest_.begin());
    }

    bool take(char token) { return take(std::string_view(&token, 1)); }
    bool take(std::string_view token) {
        if (!rest_.starts_with(token)) return false;
        skip(token.size());
        return true;
    }

    /// Reads a scalar, or the opening of a container.
    bool begin_value() {
        if (rest_.starts_with('"')) return string();
        if (take('{')) return open(true) && events_.start_object(0);
        if (take('[')) return open(false) && events_.start_array(0);
        if (take("true")) return events_.boolean(true);
        if (take("false")) return events_.boolean(false);
        return integer();
    }

    bool open(bool is_object) {
        if (depth_ == kMaxDepth) return false;
        is_object_[++depth_] = is_object;
        return true;
    }

    void close() {
        if (is_object_[depth_--])
            events_.end_object();
        else
            events_.end_array();
    }

    bool string() {
        if (!rest_.starts_with('"')) return false;
        const auto is_plain = [](unsigned char c) { return c >= ' ' && c < 0x80 && c != '"' && c != '\\'; };
        std::size_t end = 1;
        while (end < rest_.size() && is_plain(rest_[end])) ++end;
        if (end == rest_.size() || rest_[end] != '"') return false;
        const std::string_view value = rest_.substr(1, end - 1);
        skip(end + 1);
        return events_.string(value);
    }

    bool integer() {
        std::int64_t value = 0;
        const char* const begin = std::to_address(rest_.begin());
        const auto [end, error] = std::from_chars(begin, std::to_address(rest_.end()), value);
        const std::string_view digits(begin, end);
        const bool has_leading_zero =
            digits.starts_with("-0") || (digits.starts_with('0') && digits.size() > 1);
        if (error != std::errc{} || has_leading_zero) return false;
        skip(digits.size());
        if (!rest_.empty()) ++mark_;  // A parser only knows that a number has ended from what follows.
        return events_.number_integer(value);
    }

    std::string_view rest_;
    const char*& mark_;
    Events& events_;
    std::size_t depth_ = 0;
    std::bitset<kMaxDepth + 1> is_object_;  ///< By depth, of the containers that are open.
};

}  // namespace redoubt::json
