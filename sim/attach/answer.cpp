#include "sim/attach/answer.hpp"

#include <fmt/format.h>

#include "core/debug/crash_scope.hpp"
#include "core/io/text.hpp"
#include "sim/attach/output_log.hpp"
#include "sim/interface/value.hpp"

namespace redoubt::attach {

Diagnostic protocol_error(std::string_view problem, std::string_view request, std::string_view answer) {
    return {
        std::string(kProtocolCode),
        fmt::format("the simulation broke the protocol: {}. The request was {}{}{}", problem,
                    excerpt_of(request), answer.empty() ? "" : " and the answer was ", excerpt_of(answer))};
}

Result<std::optional<Answer>> Answer::parse(std::string_view line, std::string_view request,
                                            std::int64_t first_id, std::int64_t last_id) {
    line = trim(line);
    if (!line.starts_with('{') || line.find(R"("id")") == std::string_view::npos)
        return std::optional<Answer>();

    const auto parsed = std::make_shared<Parsed>(Parsed{Source::of_line(line), std::string(request)});
    Result<json::Document> document = json::Document::parse_with_nan(parsed->source);
    if (!document) {
        if (line.find(std::to_string(first_id)) == std::string_view::npos) return std::optional<Answer>();
        return protocol_error(fmt::format("its answer cannot be read at column {}: {}",
                                          document.error().where.column, document.error().message),
                              request, line);
    }
    const json::Value root = parsed->document.emplace(*std::move(document)).root();
    const std::optional<json::Value> id = root.find("id");
    if (id && id->string() == std::to_string(first_id))
        return protocol_error("the 'id' of its answer must be a number, as in the request", request, line);

    // Games log JSON of their own.
    const std::int64_t answered = id ? id->integer().value_or(0) : 0;
    if (answered < first_id || answered > last_id) return std::optional<Answer>();
    if (answered > first_id)
        return protocol_error("it answered a later request first, and every request needs an answer", request,
                              line);
    return std::optional(Answer(parsed));
}

std::optional<std::string> Answer::error() const {
    const std::optional<json::Value> error = root().find("error");
    if (!error || error->type() == json::Type::null) return std::nullopt;
    if (const std::optional<std::string_view> text = error->string()) return std::string(*text);
    return to_string(*json::parse<Value>(*error, {}));
}

}  // namespace redoubt::attach
