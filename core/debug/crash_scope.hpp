#pragma once

#include <string>
#include <string_view>

#include "core/math/tick.hpp"

namespace redoubt {

/// While it lives, a crash on this thread saves this play, if a crash handler is installed.
class CrashScope {
public:
    /// `header` and then `journal` are the lines of a replay file so far. All three arguments must outlive
    /// the scope.
    CrashScope(const std::string& journal, const Tick& tick, std::string_view header = {});
    CrashScope(const CrashScope&) = delete;
    CrashScope& operator=(const CrashScope&) = delete;
    ~CrashScope();

    /// The innermost scope of this thread, or null. A signal handler may call this.
    static const CrashScope* current();

    std::string_view header() const { return header_; }
    std::string_view journal() const { return journal_; }
    Tick tick() const { return tick_; }

private:
    std::string_view header_;
    const std::string& journal_;
    const Tick& tick_;
    const CrashScope* outer_;
};

}  // namespace redoubt
