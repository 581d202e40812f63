#include "core/io/result.hpp"

namespace redoubt {

std::shared_ptr<const Diagnostic> share(const Diagnostic& error) {
    return std::make_shared<Diagnostic>(error);
}

}  // namespace redoubt
