#include "core/io/result.hpp"

namespace redoubt {

HeldDiagnostic::HeldDiagnostic(const Diagnostic& diagnostic) : held_(new Diagnostic(diagnostic)) {}

HeldDiagnostic::HeldDiagnostic(const HeldDiagnostic& other)
    : held_(other.held_ ? new Diagnostic(*other) : nullptr) {}

HeldDiagnostic::HeldDiagnostic(HeldDiagnostic&& other) noexcept
    : held_(std::exchange(other.held_, nullptr)) {}

HeldDiagnostic& HeldDiagnostic::operator=(HeldDiagnostic other) noexcept {
    std::swap(held_, other.held_);
    return *this;
}

HeldDiagnostic::~HeldDiagnostic() { delete held_; }

const Diagnostic& HeldDiagnostic::operator*() const {
    REDOUBT_ASSERT(held_ != nullptr);
    return *held_;
}

}  // namespace redoubt
