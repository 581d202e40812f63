#include "benchmarks/suites.hpp"
#include "benchmarks/tools/cases.hpp"

namespace redoubt::bench {

std::vector<Case> tools_suite(const Request& request) {
    std::vector<Case> cases;
    for (const std::vector<Case>& group :
         {instrument_cases(), state_cases(), command_cases(request), attached_cases()})
        cases.insert(cases.end(), group.begin(), group.end());
    return cases;
}

}  // namespace redoubt::bench
