#include "report/html.hpp"

#include <filesystem>
#include <set>

#include "core/debug/assert.hpp"
#include "core/io/text.hpp"
#include "data/embedded.hpp"

namespace redoubt::report {
namespace {

std::string_view page_file(std::string_view path) { return embedded_bytes(embedded_pages(), path); }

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

/// Inside a script element only `<` can start markup. JSON has it only in strings, where it can be escaped.
std::string as_data(std::string_view json) { return replace_all(json, "<", "\\u003c"); }

}  // namespace

std::string to_html(const Page& page, std::string_view json) {
    const std::filesystem::path folder = page.folder;
    std::set<std::string> seen;
    std::string html;
    // One pass over the frame, so that nothing which is filled in can be taken for a blank.
    for (const std::string_view line : split(trim(page_file("kit/frame.html")), '\n')) {
        const std::string_view blank = trim(line);
        if (blank == "{{style}}")
            append_with_imports(html, folder / "page.css", seen);
        else if (blank == "{{script}}")
            append_with_imports(html, folder / "page.js", seen);
        else if (blank == "{{result}}")
            html += page.abridge ? as_data(page.abridge(json)) : as_data(json);
        else if (blank == "{{verdict}}")
            html += page.verdict;
        else
            html += line;
        html += '\n';
    }
    return html;
}

}  // namespace redoubt::report
