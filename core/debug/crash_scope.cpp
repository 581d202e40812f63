#include "core/debug/crash_scope.hpp"

#include <cstdlib>

namespace redoubt {
namespace {

thread_local const CrashScope* innermost_scope = nullptr;
thread_local const SimulationFault* ending_fault = nullptr;

}  // namespace

CrashScope::CrashScope(const std::string& journal, const Tick& tick, std::string_view header)
    : header_(header), journal_(journal), tick_(tick), outer_(innermost_scope) {
    innermost_scope = this;
}

CrashScope::~CrashScope() { innermost_scope = outer_; }

const CrashScope* CrashScope::current() { return innermost_scope; }

void abandon_play(const SimulationFault& fault) {
    ending_fault = &fault;
    std::abort();
}

const SimulationFault* simulation_fault() { return ending_fault; }

}  // namespace redoubt
