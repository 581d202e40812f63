#pragma once

#include <optional>
#include <string>

#include "sim/attach/adapter.hpp"
#include "sim/tools/check/result.hpp"
#include "sim/tools/context.hpp"

namespace redoubt::attach {

inline constexpr std::string_view kCheckInterruptedCode = "interrupted";

struct AdapterCheckOptions {
    AdapterOptions adapter;
    std::string game{};                   ///< Empty if it needs none.
    std::optional<std::string> script{};  ///< Without one, the commands are a bot's, or else random.
};

/// Tries all that a simulation says it can do, and lists what is wrong with it. It is an error if it cannot
/// be started at all.
Result<CheckResult> check_adapter(const AdapterCheckOptions& options, ToolContext& context);

}  // namespace redoubt::attach
