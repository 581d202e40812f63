#pragma once

#include "report/forms.hpp"
#include "sim/tools/audit/audit.hpp"
#include "sim/tools/balance/result.hpp"
#include "sim/tools/check/result.hpp"
#include "sim/tools/compare/compare.hpp"
#include "sim/tools/diff/result.hpp"
#include "sim/tools/fuzz/fuzz.hpp"
#include "sim/tools/info/info.hpp"
#include "sim/tools/new/new.hpp"
#include "sim/tools/run/run.hpp"
#include "sim/tools/shot/shot.hpp"
#include "sim/tools/state/state.hpp"
#include "sim/tools/verify/result.hpp"
#include "sim/tools/video/video.hpp"

// How each kind of result is shown. Batches and measurements have folders of their own.
namespace redoubt::report {

Forms forms_of(const AuditResult& result);
Forms forms_of(const BalanceResult& result);
Forms forms_of(const CheckResult& result);
Forms forms_of(const CompareResult& result);
Forms forms_of(const DiffResult& result);
Forms forms_of(const FaultResult& result);
Forms forms_of(const FuzzResult& result);
Forms forms_of(const InfoResult& result);
Forms forms_of(const NewResult& result);
Forms forms_of(const PlayResult& result);
Forms forms_of(const ReplayResult& result);
Forms forms_of(const RunResult& result);
Forms forms_of(const ShotResult& result);
Forms forms_of(const ShrinkResult& result);
Forms forms_of(const StateResult& result);
Forms forms_of(const VideoResult& result);

}  // namespace redoubt::report
