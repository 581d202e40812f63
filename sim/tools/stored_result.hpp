#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/json_fields.hpp"
#include "sim/interface/time.hpp"

namespace redoubt {

class CommandFiles;

inline constexpr std::size_t kMostResultBytes = std::size_t{1} << 30;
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
    std::optional<std::int32_t> ticks_per_second{};  ///< Unless it is the usual rate.

    TickRate tick_rate() const {
        return {{std::max<std::int64_t>(ticks_per_second.value_or(kSecond.raw), 1)}};
    }

    static void fields(auto& self, auto&& field) {
        field("format", self.format);
        field("version", self.version, json::kRequired);
        field("command", self.command);
        field("build", self.build);
        field("ok", self.ok, json::kRequired);
        field("overrides", self.overrides, json::kIfAny);
        field("ignored_keys", self.ignored_keys, json::kIfAny);
        field("tick_rate", self.ticks_per_second, json::kIfAny);
    }
};

/// A whole result: the header, and then the members that `write_members` writes.
std::string to_json(const ResultHeader& header, const auto& write_members, int open_depth = 0) {
    const auto write = [&](json::Writer& out) {
        ResultHeader::fields(header, json::FieldWriter{out});
        write_members(out);
    };
    return json::written_object(write, open_depth);
}

/// The JSON of a result, as a file holds it.
class StoredResult {
public:
    /// `name` is what an error calls it.
    static Result<StoredResult> of(std::string name, std::string text);

    json::Value json() const { return document_->root(); }

    /// Reads it as a T, which may take only some of its members.
    template <class T>
    Result<T> read() const {
        Result<T> result = json::parse<T>(json(), "bad-result");
        if (result) return result;
        return Diagnostic{"bad-result", "this result is damaged: " + result.error().message,
                          result.error().where};
    }

    /// Why the command could not run, if it could not. It is printable.
    std::optional<std::string> error_message() const;

    std::string_view text() const { return source_->text(); }
    const std::string& name() const { return source_->name(); }

private:
    std::unique_ptr<Source> source_;
    std::unique_ptr<json::Document> document_;
};

/// An error unless this build can show it: it is ours, of no later version, and of a command that could run.
Result<> check_result(const StoredResult& result);

/// The command that wrote the result with this opening. Empty for an error, or for no result.
std::string command_with_verdict(std::string_view opening);

/// Reads a file that should hold a result. `check_result` says whether it does.
Result<StoredResult> read_result(const std::string& path);

/// The files that `paths` name, and the .json files anywhere under the folders among them. All are noted as
/// inputs. One of `outputs` that an earlier `report` left in such a folder is passed over.
Result<std::vector<std::string>> find_results(std::span<const std::string> paths,
                                              std::span<const std::string> outputs, CommandFiles& files);

}  // namespace redoubt
