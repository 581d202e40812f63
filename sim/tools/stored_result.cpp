#include "sim/tools/stored_result.hpp"

#include <fmt/format.h>

#include "core/io/file.hpp"
#include "core/io/text.hpp"

namespace redoubt {

Result<StoredResult> StoredResult::of(std::string name, std::string text) {
    StoredResult parsed;
    REDOUBT_TRY_ASSIGN(Source source, Source::decode(std::move(name), std::move(text)));
    parsed.source_ = std::make_unique<Source>(std::move(source));
    REDOUBT_TRY_ASSIGN(json::Document document, json::Document::parse(*parsed.source_, parsed.text()));
    parsed.document_ = std::make_unique<json::Document>(std::move(document));
    return parsed;
}

std::optional<std::string> StoredResult::error_message() const {
    const std::optional<json::Value> error = json().find("error");
    if (!error || error->type() == json::Type::null) return std::nullopt;
    return printable(error->find("message").value_or(*error).string().value_or(""));
}

Diagnostic StoredResult::damaged(Diagnostic error) {
    error.message.insert(0, "this result is damaged: ");
    return error;
}

Result<> check_result(const StoredResult& result) {
    const json::Value root = result.json();
    const auto refuse = [&](std::string code, std::string message) {
        return Diagnostic{std::move(code), std::move(message), {result.name()}};
    };
    if (const auto format = root.find("format"); !format || format->string() != kResultFormat)
        return refuse("bad-result", "this is not a result; one is saved with -o FILE.json");

    // Nothing else can be relied on in a result of a later version.
    const std::int64_t version = root.find("version").value_or(root).integer().value_or(0);
    if (version > kResultVersion)
        return refuse(
            "unsupported-result",
            fmt::format("the result is of version {}, and this build reads up to {}; use a later redoubt",
                        version, kResultVersion));
    if (version < 1) return refuse("bad-result", "this result is damaged: it has no 'version'");
    if (const std::optional<std::string> error = result.error_message())
        return refuse("failed-result", "the command that wrote this result could not run: " + *error);
    if (!root.find("ok").value_or(root).boolean())
        return refuse("bad-result", "this result is damaged: 'ok' is not true or false");
    return {};
}

Result<StoredResult> read_result(const std::string& path) {
    REDOUBT_TRY_ASSIGN(std::string text, read_file(path, kMostResultBytes));
    return StoredResult::of(path, std::move(text));
}

}  // namespace redoubt
