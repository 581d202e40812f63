#include "cli/arguments.hpp"

#include <fmt/format.h>

#include "core/io/shell.hpp"
#include "core/io/text.hpp"

namespace redoubt::cli {

Result<int> parse_between(std::string_view text, int least, int most) {
    const std::optional<std::int64_t> number = parse_integer(text);
    if (number && *number >= least && *number <= most) return static_cast<int>(*number);
    return usage_error(
        fmt::format("expected a whole number from {} to {}, not {}", least, most, quote(text)));
}

std::span<const std::string> Arguments::all(const Option& option) const {
    const auto found = values_.find(option.names);
    if (found == values_.end()) return {};
    return found->second;
}

std::optional<std::string> Arguments::text(const Option& option) const {
    return has(option) ? std::optional(all(option).back()) : std::nullopt;
}

std::vector<std::string_view> Arguments::listed(const Option& option) const {
    std::vector<std::string_view> items;
    for (const std::string& list : all(option)) {
        for (const std::string_view item : split(list, ',')) items.push_back(trim(item));
    }
    return items;
}

Result<> Arguments::refuse(const std::vector<Option>& options, std::string_view circumstance) const {
    for (const Option& option : options) {
        if (has(option)) return usage_error(fmt::format("{} has no effect {}", option.name(), circumstance));
    }
    return {};
}

std::vector<std::string> Arguments::values() const {
    std::vector<std::string> all;
    for (const auto& [names, values] : values_) all.insert(all.end(), values.begin(), values.end());
    return all;
}

void Arguments::spell(std::span<const Option> options, std::vector<std::string>& words) const {
    for (const Option& option : options) {
        for (const std::string& value : all(option)) {
            words.push_back(option.is_positional() ? as_operand(value) : std::string(option.name()));
            if (!option.is_positional() && !option.value.empty()) words.push_back(value);
        }
    }
}

}  // namespace redoubt::cli
