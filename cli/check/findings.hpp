#pragma once

#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/village/content/unread.hpp"

namespace redoubt::cli {

/// The problems that `check` lists: each once, however many levels share its file.
class Findings {
public:
    explicit Findings(AllowedCodes allowed) : allowed_(std::move(allowed)) {}

    /// The codes of the warnings that it hides.
    const AllowedCodes& allowed() const { return allowed_; }

    /// Adds the problems of one level, script or replay, in the order of their files and positions.
    void add(std::vector<Diagnostic> problems);

    const std::vector<Diagnostic>& listed() const { return listed_; }
    std::size_t count(Severity severity) const;
    std::size_t hidden() const { return hidden_; }

private:
    AllowedCodes allowed_;
    std::set<std::tuple<std::string, int, int, std::string>> seen_;
    std::vector<Diagnostic> listed_;
    std::size_t hidden_ = 0;
};

}  // namespace redoubt::cli
