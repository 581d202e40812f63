#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/json.hpp"
#include "core/io/json_fields.hpp"

namespace redoubt::report {

inline constexpr std::string_view kResultFormat = "redoubt-result";
inline constexpr int kResultVersion = 1;

/// The members that every result begins with.
struct ResultHeader {
    std::string format{kResultFormat};
    int version = kResultVersion;
    std::string command{};
    std::string build{};
    bool ok = false;
    std::vector<std::string> overrides{};  ///< The words of the command line that changed the game.
    std::set<std::string> ignored_keys{};

    static void fields(auto& self, auto&& field) {
        field("format", self.format);
        field("version", self.version, json::kRequired);
        field("command", self.command);
        field("build", self.build);
        field("ok", self.ok, json::kRequired);
        field("overrides", self.overrides, json::kIfAny);
        field("ignored_keys", self.ignored_keys, json::kIfAny);
    }
};

/// A part of a result, for showing it. Whatever is missing or of another type reads as empty, so a result of
/// any version can be shown.
class Node {
public:
    explicit Node(std::optional<json::Value> value) : value_(value) {}

    Node operator[](std::string_view key) const { return Node(value_ ? value_->find(key) : std::nullopt); }

    /// Whether it is there, and neither null nor false.
    explicit operator bool() const {
        return value_ && value_->type() != json::Type::null && value_->boolean() != false;
    }

    std::int64_t integer() const { return value_ ? value_->integer().value_or(0) : 0; }
    std::size_t size() const { return value_ ? value_->size() : 0; }

    double number() const { return value_ ? value_->number().value_or(0) : 0; }

    /// A string as it is, control characters and all.
    std::string_view raw() const { return value_ ? value_->string().value_or("") : ""; }

    /// A string, number or boolean as printable text.
    std::string text() const;

    /// Writes it as it is, or null. For an object, `write_members` adds its members to the one that is open.
    void write(json::Writer& out) const;
    void write_members(json::Writer& out) const;

    void for_each_item(auto&& visit) const {
        if (!value_) return;
        for (const json::Value item : value_->items()) visit(Node(item));
    }
    void for_each_member(auto&& visit) const {
        if (!value_) return;
        for (const json::Member member : value_->members()) visit(Node(member.key), Node(member.value));
    }

private:
    std::optional<json::Value> value_;
};

/// Whether it is the result of a batch, as it ran or as `report` put it together.
inline bool is_batch(Node result) {
    return result["command"].raw() == "batch" || (result["command"].raw() == "report" && !result["trend"]);
}

/// The JSON of a result, as a file holds it.
class StoredResult {
public:
    /// `name` is what an error calls it.
    static Result<StoredResult> of(std::string name, std::string text);

    /// For text that this program wrote.
    static StoredResult ours(std::string text) { return *of("a result", std::move(text)); }

    Node root() const { return Node(document_->root()); }
    json::Value json() const { return document_->root(); }

    /// Reads it as a T, which may take only some of its members.
    template <class T>
    Result<T> read() const {
        Result<T> result = json::parse<T>(json(), "bad-result");
        return result ? std::move(result) : damaged(result.error());
    }

    std::string_view text() const { return source_->text(); }
    const std::string& name() const { return source_->name(); }

private:
    static Diagnostic damaged(Diagnostic error);

    std::unique_ptr<Source> source_;
    std::unique_ptr<json::Document> document_;
};

/// An error unless this build can show it: it is ours, of no later version, and of a command that could run.
Result<> check_result(const StoredResult& result);

/// An `error` of a result, as the command reported it.
Diagnostic read_diagnostic(Node error);

/// The error for a result that lacks something, or contradicts itself.
Diagnostic damaged(const StoredResult& result, std::string_view what);

}  // namespace redoubt::report
