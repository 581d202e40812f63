#include "report/html.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "core/io/text.hpp"
#include "data/embedded.hpp"
#include "report/abridge.hpp"
#include "report/error.hpp"
#include "report/escape.hpp"

namespace redoubt::report {
namespace {

/// Past this size, a page of many plays leaves out the bulk of some.
constexpr std::size_t kMostPlaysBytes = 12'000'000;

struct Page {
    std::string_view folder;  ///< In report/pages. It holds page.js and page.css.
    std::string verdict;      ///< Shown where scripts do not run. It is HTML.
};

std::string batch_verdict(Node result) {
    std::string_view word = result["ok"] ? "Passed" : "Failed";
    if (result["interrupted"]) word = "Interrupted";
    return fmt::format("{}: {} of {} replays passed.", word, result["passed"].integer(),
                       result["total"].integer());
}

std::string plays_verdict(Node result, std::string_view measured) {
    const std::size_t plays = result["plays"].size();
    return fmt::format("{}: measured the {} of {} {}.", result["ok"] ? "Passed" : "Failed", measured, plays,
                       plays == 1 ? "play" : "plays");
}

std::string bench_verdict(Node result) {
    const std::size_t cases = result["cases"].size();
    return fmt::format("{}: timed {} {}.", result["ok"] ? "Passed" : "Failed", cases,
                       cases == 1 ? "case" : "cases");
}

std::string balance_verdict(Node result) {
    return fmt::format("{}: each of {} bots played {} games.", result["ok"] ? "Passed" : "Failed",
                       result["bots"].size(), result["runs"].integer());
}

Result<Page> page_for(Node result) {
    if (is_error(result)) return Page{"error", "Failed: " + xml_text(describe_error(result["error"]))};
    // Merged shards come from the command `report`, so a batch is known by its keys.
    if (result["results"] && result["groups"]) return Page{"batch", batch_verdict(result)};
    if (result["trend"]) return Page{"trend", "A trend of saved results."};
    const std::string_view command = result["command"].raw();
    if (command == "profile" && result["plays"]) return Page{"profile", plays_verdict(result, "time")};
    if (command == "memory" && result["plays"]) return Page{"memory", plays_verdict(result, "memory")};
    if (command == "bench" && result["cases"]) return Page{"bench", bench_verdict(result)};
    if (command == "balance" && result["bots"]) return Page{"balance", balance_verdict(result)};
    return Diagnostic{
        "no-page",
        fmt::format(
            "a result of {} has no HTML page; batch, profile, memory, bench, balance and a trend have one",
            quote(command))};
}

std::string_view page_file(std::string_view path) {
    const auto files = embedded_pages();
    const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
    REDOUBT_ASSERT(found != files.end());
    return found->bytes;
}

/// Appends a script or a style sheet after those that it imports, each of them once.
// NOLINTNEXTLINE(misc-no-recursion): each embedded file is entered at most once.
void append_with_imports(std::string& out, const std::filesystem::path& path, std::set<std::string>& seen) {
    const std::string name = path.lexically_normal().generic_string();
    if (!seen.insert(name).second) return;
    for (const std::string_view line : split(page_file(name), '\n')) {
        if (line.starts_with("import ") || line.starts_with("@import ")) {
            const std::vector<std::string_view> parts = split(line, '"');
            REDOUBT_ASSERT(parts.size() == 3);
            append_with_imports(out, path.parent_path() / parts[1], seen);
        } else {
            out.append(line).push_back('\n');
        }
    }
}

void append_bundle(std::string& out, const Page& page, std::string_view entry) {
    std::set<std::string> seen;
    append_with_imports(out, std::filesystem::path(page.folder) / entry, seen);
}

/// Inside a script element only `<` can start markup. JSON has it only in strings, where it can be escaped.
void append_data(std::string& out, std::string_view text) {
    // With room for the rest of the page, so that tens of megabytes are not moved again.
    out.reserve(out.size() + text.size() + text.size() / 64 + std::size_t{256} * 1024);
    for (const char c : text) {
        if (c == '<')
            out += "\\u003c";
        else
            out += c;
    }
}

void append_result(std::string& out, const Parsed& result) {
    if (result.text().size() > kMostPlaysBytes && result.root()["plays"].size() > 1)
        append_data(out, abridge_plays(result.root(), kMostPlaysBytes));
    else
        append_data(out, result.text());
}

}  // namespace

Result<std::string> to_html(const Parsed& result) {
    REDOUBT_TRY_ASSIGN(const Page page, page_for(result.root()));
    std::string html;
    // One pass over the frame, so that nothing which is filled in can be taken for a blank.
    for (const std::string_view line : split(trim(page_file("kit/frame.html")), '\n')) {
        const std::string_view blank = trim(line);
        if (blank == "{{style}}")
            append_bundle(html, page, "page.css");
        else if (blank == "{{script}}")
            append_bundle(html, page, "page.js");
        else if (blank == "{{result}}")
            append_result(html, result);
        else if (blank == "{{verdict}}")
            html += page.verdict;
        else
            html += line;
        html += '\n';
    }
    return html;
}

}  // namespace redoubt::report
