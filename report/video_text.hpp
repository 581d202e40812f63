#pragma once

#include "report/forms.hpp"
#include "sim/tools/video/result.hpp"

namespace redoubt::report {

Forms forms_of(const VideoResult& result);

}  // namespace redoubt::report
