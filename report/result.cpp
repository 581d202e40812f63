#include "report/result.hpp"

#include <fmt/format.h>

#include "core/io/json_copy.hpp"
#include "core/io/text.hpp"

namespace redoubt::report {

std::string Node::text() const {
    if (!value_) return {};
    if (const auto string = value_->string()) return printable(*string);
    if (const auto whole = value_->integer()) return std::to_string(*whole);
    if (const auto number = value_->number()) return fmt::format("{}", *number);
    if (const auto boolean = value_->boolean()) return *boolean ? "true" : "false";
    return {};
}

void Node::write(json::Writer& out) const { value_ ? json::copy(out, *value_) : out.null(); }

void Node::write_members(json::Writer& out) const {
    if (value_) json::copy_members(out, *value_);
}

Result<StoredResult> StoredResult::of(std::string name, std::string text) {
    StoredResult parsed;
    REDOUBT_TRY_ASSIGN(Source source, Source::decode(std::move(name), std::move(text)));
    parsed.source_ = std::make_unique<Source>(std::move(source));
    REDOUBT_TRY_ASSIGN(json::Document document, json::Document::parse(*parsed.source_, parsed.text()));
    parsed.document_ = std::make_unique<json::Document>(std::move(document));
    return parsed;
}

Diagnostic StoredResult::damaged(Diagnostic error) {
    error.message.insert(0, "this result is damaged: ");
    return error;
}

Diagnostic read_diagnostic(Node error) {
    return {error["code"].text(),
            error["message"].text(),
            {error["file"].text(), static_cast<int>(error["line"].integer()),
             static_cast<int>(error["column"].integer())}};
}

Diagnostic damaged(const StoredResult& result, std::string_view what) {
    return {"bad-result", fmt::format("this result is damaged: {}", what), {result.name()}};
}

Result<> check_result(const StoredResult& result) {
    const Node root = result.root();
    if (root["format"].raw() != kResultFormat)
        return Diagnostic{
            "bad-result", "this is not a result; one is saved with -o FILE.json", {result.name()}};
    if (root["version"].integer() > kResultVersion)
        return Diagnostic{
            "unsupported-result",
            fmt::format("the result is of version {}, and this build reads up to {}; use a later redoubt",
                        root["version"].integer(), kResultVersion),
            {result.name()}};
    if (root["version"].integer() < 1) return damaged(result, "it has no 'version'");
    if (const Node error = root["error"])
        return Diagnostic{
            "failed-result",
            fmt::format("the command that wrote this result could not run: {}", error["message"].text()),
            {result.name()}};
    if (root["ok"].text() != (root["ok"] ? "true" : "false"))
        return damaged(result, "'ok' is not true or false");
    return {};
}

}  // namespace redoubt::report
