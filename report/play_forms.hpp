#pragma once

#include "report/forms.hpp"
#include "sim/tools/run/result.hpp"
#include "sim/tools/state/result.hpp"
#include "sim/tools/verify/result.hpp"

// The results of the commands that play one game.
namespace redoubt::report {

Forms forms_of(const PlayResult& result);
Forms forms_of(const RunResult& result);
Forms forms_of(const ReplayResult& result);
Forms forms_of(const StateResult& result);

}  // namespace redoubt::report
