#pragma once

#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "core/io/result.hpp"

namespace redoubt::cli {

/// The problems that `check` lists: each once, however many levels share its file.
class Findings {
public:
    /// Each of `allowed` is one warning's code, or several between commas. Any other word is a usage error.
    static Result<Findings> allowing(std::span<const std::string> allowed);

    bool hides(std::string_view code) const { return allowed_.contains(code); }

    /// Adds the problems of one level, script or replay, in the order of their files and positions.
    void add(std::vector<Diagnostic> problems);

    const std::vector<Diagnostic>& listed() const { return listed_; }
    std::size_t count(Severity severity) const;
    std::size_t hidden() const { return hidden_; }

private:
    bool hides(const Diagnostic& problem) const;

    std::set<std::string, std::less<>> allowed_;
    std::set<std::tuple<std::string, int, int, std::string>> seen_;
    std::vector<Diagnostic> listed_;
    std::size_t hidden_ = 0;
};

}  // namespace redoubt::cli
