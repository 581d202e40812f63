#include "core/debug/crash_scope.hpp"

namespace redoubt {
namespace {

thread_local const CrashScope* innermost_scope = nullptr;

}  // namespace

CrashScope::CrashScope(const std::string& journal, const Tick& tick, std::string_view header)
    : header_(header), journal_(journal), tick_(tick), outer_(innermost_scope) {
    innermost_scope = this;
}

CrashScope::~CrashScope() { innermost_scope = outer_; }

const CrashScope* CrashScope::current() { return innermost_scope; }

}  // namespace redoubt
