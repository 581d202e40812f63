#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/io/json_cursor.hpp"

namespace redoubt::attach {

// The codes of the errors that end a conversation with a simulation, besides kProtocolCode and
// kCannotStartCode.
inline constexpr std::string_view kDiedCode = "crash";
inline constexpr std::string_view kSilentCode = "timeout";
inline constexpr std::string_view kOverMemoryCode = "out-of-memory";

inline constexpr std::size_t kMostAnswerBytes = std::size_t{64} << 20;

/// The error for a broken protocol. `answer` is quoted unless it is empty.
Diagnostic protocol_error(std::string_view problem, std::string_view request, std::string_view answer = {});

/// A line of JSON that a simulation gave in answer to a request.
class Answer {
public:
    /// Reads one line of a simulation's standard output, while the requests from `first_id` to `last_id` are
    /// unanswered. It gives nothing for a line of the log.
    static Result<std::optional<Answer>> parse(std::string_view line, std::string_view request,
                                               std::int64_t first_id, std::int64_t last_id);

    json::Value root() const { return parsed_->document->root(); }

    /// What it says under "error", if anything.
    std::optional<std::string> error() const;

    /// Calls `take` with a cursor. An error that is left there is a broken protocol.
    Result<> read(const auto& take) const {
        json::Cursor::Errors errors;
        take(json::Cursor(root(), errors));
        if (!errors.first) return {};
        return protocol_error(errors.first->message, parsed_->request, parsed_->source.text());
    }

private:
    /// A document points to its source, so neither may move.
    struct Parsed {
        Source source;
        std::string request;
        std::optional<json::Document> document{};
    };

    explicit Answer(std::shared_ptr<const Parsed> parsed) : parsed_(std::move(parsed)) {}

    std::shared_ptr<const Parsed> parsed_;
};

}  // namespace redoubt::attach
