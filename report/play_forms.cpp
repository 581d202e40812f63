#include <fmt/format.h>

#include "core/io/text.hpp"
#include "report/play_text.hpp"
#include "report/results.hpp"

namespace redoubt::report {
namespace {

std::string describe_run(const RunResult& result) {
    std::string lines;
    if (result.sim_seconds) lines += fmt::format("simulated in {} s\n", *result.sim_seconds);
    if (result.recorded) lines += fmt::format("recorded {}\n", printable(*result.recorded));
    return describe_play(result.play, lines);
}

std::string describe_state(const StateResult& result) { return describe_play(result.play); }

}  // namespace

Forms forms_of(const PlayResult& result) {
    Forms forms = plain_forms(result, describe_play);
    forms.verdict = result.verdict;
    return forms;
}

Forms forms_of(const RunResult& result) {
    Forms forms = plain_forms(result, describe_run);
    forms.verdict = result.play.verdict;
    return forms;
}

Forms forms_of(const ReplayResult& result) {
    Forms forms = plain_forms(result, describe_replay);
    forms.file = result.file;
    forms.verdict = result.verdict;
    return forms;
}

Forms forms_of(const StateResult& result) {
    Forms forms = plain_forms(result, describe_state);
    forms.members = [&result, others = forms.members](json::Writer& out) {
        others(out);
        write_members(out, result.state);
    };
    forms.verdict = result.play.verdict;
    return forms;
}

}  // namespace redoubt::report
