#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/result.hpp"
#include "core/io/text.hpp"
#include "sim/tools/context.hpp"

namespace redoubt::cli {

/// One flag or positional argument of a subcommand.
struct Option {
    enum class Count : std::uint8_t { optional, required, any, at_least_one };

    std::string_view names;  ///< "--seed", "-o,--output", or "GAME" for a positional one.
    std::string_view value;  ///< What the help calls its value. Empty for a flag that takes none.
    std::string_view help;
    Count count = Count::optional;

    /// The last of its names, for messages.
    constexpr std::string_view name() const { return names.substr(names.rfind(',') + 1); }
    constexpr bool is_positional() const { return !names.starts_with('-'); }
};

/// Reads a whole number within bounds, for `Arguments::parsed`.
template <int kLeast, int kMost>
Result<int> parse_whole(std::string_view text) {
    const std::optional<std::int64_t> number = parse_integer(text);
    if (number && *number >= kLeast && *number <= kMost) return static_cast<int>(*number);
    return usage_error("expected a whole number from {} to {}, not {}", kLeast, kMost, quote(text));
}

/// What the user gave for each option, as text. A flag has one empty value for each time that it was given.
class Arguments {
public:
    void set(const Option& option, std::vector<std::string> values) {
        values_[option.names] = std::move(values);
    }

    std::span<const std::string> all(const Option& option) const;
    bool has(const Option& option) const { return !all(option).empty(); }
    std::optional<std::string> text(const Option& option) const;

    std::vector<std::string> texts(const Option& option) const {
        return {all(option).begin(), all(option).end()};
    }

    /// The items of an option that may be repeated, or list several with commas.
    std::vector<std::string_view> listed(const Option& option) const;

    /// If the condition holds, an error if any of these was given: "--flag `complaint`".
    Result<> refuse_if(bool condition, const std::vector<Option>& options, std::string_view complaint) const;

    /// How many values, of all options together, lead to that file.
    std::ptrdiff_t times_named(const std::string& path) const;

    /// Appends the words that give these options again as they were given.
    void spell(std::span<const Option> options, std::vector<std::string>& words) const;

    /// The option's value as `parse` reads it, if it was given. An error gets the option's name.
    template <class Parse, class T = std::remove_cvref_t<decltype(*std::declval<Parse>()(""))>>
    Result<std::optional<T>> parsed(const Option& option, Parse parse) const {
        if (!has(option)) return std::optional<T>();
        Result<T> value = parse(all(option).back());
        if (!value) return about_flag(option.name(), value.error());
        return std::optional(*std::move(value));
    }

    /// The same into a variable, which keeps its default if the option was not given.
    Result<> read(const Option& option, auto parse, auto& target) const {
        REDOUBT_TRY_ASSIGN(const auto value, parsed(option, parse));
        if (value) target = *value;
        return {};
    }

private:
    std::map<std::string_view, std::vector<std::string>> values_;
};

}  // namespace redoubt::cli
