#include "cli/arguments.hpp"

#include <algorithm>

#include "core/io/file.hpp"
#include "core/io/shell.hpp"

namespace redoubt::cli {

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

Result<> Arguments::refuse_if(bool condition, const std::vector<Option>& options,
                              std::string_view complaint) const {
    for (const Option& option : options) {
        if (condition && has(option)) return usage_error("{} {}", option.name(), complaint);
    }
    return {};
}

std::ptrdiff_t Arguments::times_named(const std::string& path) const {
    std::ptrdiff_t times = 0;
    for (const auto& [names, values] : values_)
        times +=
            std::ranges::count_if(values, [&](const std::string& one) { return is_same_file(path, one); });
    return times;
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
