#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace redoubt::report {

/// The page that shows a result.
struct Page {
    std::string_view folder;  ///< In report/pages. It holds page.js and page.css.
    std::string verdict;      ///< Shown where scripts do not run. It is HTML.

    /// If the result can be too large for a page: given its JSON, returns the JSON that the page is to hold.
    std::function<std::string(std::string_view json)> abridge{};
};

/// One file that holds a page's script and style, and the JSON of its result.
std::string to_html(const Page& page, std::string_view json);

}  // namespace redoubt::report
