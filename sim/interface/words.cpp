#include "sim/interface/words.hpp"

#include <fmt/format.h>

#include "core/io/text.hpp"

namespace redoubt {

std::string_view Words::next() {
    rest_ = trim(rest_);
    return take(find_space(rest_));
}

std::string_view Words::rest() {
    rest_ = trim(rest_);
    return take(rest_.size());
}

std::string_view Words::next_token() {
    rest_ = trim(rest_);
    const std::size_t comparison = rest_.find_first_not_of("=!<>");
    return take(comparison > 0 ? comparison : find_space(rest_.substr(0, rest_.find_first_of("=!<>"))));
}

Result<> Words::expect_end(std::string_view usage) {
    if (next().empty()) return {};
    return error("bad-command", fmt::format("unexpected {}; the form is: {}", quote(last_), usage));
}

Diagnostic Words::placed(Diagnostic error) const {
    if (source_) error.where = source_->position(last_);
    return error;
}

std::string_view Words::take(std::size_t length) {
    last_ = rest_.substr(0, length);
    rest_.remove_prefix(last_.size());
    return last_;
}

}  // namespace redoubt
