#pragma once

#include <vector>

#include "report/forms.hpp"

namespace redoubt::report {

/// The result of a command that could not run.
struct ErrorResult {
    Diagnostic error;  ///< The first of `errors`.
    std::vector<Diagnostic> errors;

    static void fields(auto& self, auto&& field) {
        field("error", self.error);
        field("errors", self.errors);
    }
};

Forms error_forms(const ErrorResult& result);

}  // namespace redoubt::report
