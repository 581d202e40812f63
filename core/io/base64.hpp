#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace redoubt {

/// RFC 4648's standard alphabet, with padding and no line breaks. The library that games link has neither
/// function, since they come from the C library's resolver.
std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

}  // namespace redoubt
