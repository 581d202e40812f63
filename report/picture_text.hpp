#pragma once

#include "report/forms.hpp"
#include "sim/tools/compare/compare.hpp"
#include "sim/tools/shot/shot.hpp"
#include "sim/tools/video/video.hpp"

namespace redoubt::report {

Forms forms_of(const ShotResult& result);
Forms forms_of(const VideoResult& result);
Forms forms_of(const CompareResult& result);

}  // namespace redoubt::report
