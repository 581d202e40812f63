#pragma once

namespace redoubt {

/// A condition that should have held, and where it stands in the source.
struct Assertion {
    const char* condition;
    const char* file;
    int line;
};

/// Prints the assertion and aborts.
[[noreturn]] void fail_assertion(const Assertion& assertion);

/// The assertion that is aborting this thread, or null. A signal handler may call this.
const Assertion* failed_assertion();

}  // namespace redoubt

/// Checks an invariant of our own code, in every build. Bad input is a Result, never an assertion.
#define REDOUBT_ASSERT(condition) \
    ((condition) ? void() : ::redoubt::fail_assertion({#condition, __FILE__, __LINE__}))

/// The same for the hottest loops, where release builds leave it out.
#ifdef NDEBUG
#define REDOUBT_DEBUG_ASSERT(condition) (true ? void() : REDOUBT_ASSERT(condition))
#else
#define REDOUBT_DEBUG_ASSERT(condition) REDOUBT_ASSERT(condition)
#endif
