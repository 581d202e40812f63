#include "core/debug/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace redoubt {
namespace {

thread_local const Assertion* failing = nullptr;

}  // namespace

void fail_assertion(const Assertion& assertion) {
    failing = &assertion;
    std::fprintf(stderr, "%s:%d: assertion failed: %s\n", assertion.file, assertion.line,
                 assertion.condition);
    std::abort();
}

const Assertion* failed_assertion() { return failing; }

}  // namespace redoubt
