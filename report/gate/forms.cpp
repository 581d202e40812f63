#include "report/gate/forms.hpp"

#include <fmt/format.h>

#include "report/abridge.hpp"
#include "report/bench/text.hpp"
#include "report/gate/action_benchmark.hpp"
#include "report/gate/writers.hpp"
#include "report/memory/text.hpp"
#include "report/profile/exports.hpp"
#include "report/profile/text.hpp"
#include "sim/interface/wording.hpp"

namespace redoubt::report {

Result<Forms> reopen_measurement(const StoredResult& stored) {
    const Node root = stored.root();
    const std::string_view command = root["command"].raw();
    const auto describe = command == "profile" ? describe_profile
                          : command == "bench" ? describe_bench
                                               : describe_memory;
    Forms forms;
    forms.text = [=](const ResultHeader& /*header*/, Colours /*colours*/) {
        return describe(root) + describe_gate(root);
    };
    forms.page = [=](const ResultHeader& header) {
        const std::string_view word = header.ok ? "Passed" : "Failed";
        if (command == "bench")
            return Page{"bench",
                        fmt::format("{}: timed {}.", word, counted(std::ssize(root["cases"]), "case"))};
        const std::string verdict =
            fmt::format("{}: measured the {} of {}.", word, command == "profile" ? "time" : "memory",
                        counted(std::ssize(root["plays"]), "play"));
        return Page{command, verdict, [root](std::string_view json) {
                        // Past this size, a page of many plays leaves out the bulk of some.
                        constexpr std::size_t kMostBytes = 12'000'000;
                        const bool is_too_large = json.size() > kMostBytes && root["plays"].size() > 1;
                        return is_too_large ? abridge_plays(root, kMostBytes) : std::string(json);
                    }};
    };
    forms.markdown = [root, plain = forms](const ResultHeader& header, std::size_t most) {
        return measurement_markdown(root, to_text(header, plain), most);
    };
    forms.tests = [root](const ResultHeader& /*header*/) { return measurement_tests(root); };
    forms.action_benchmark = [root] { return to_action_benchmark(root); };
    if (command != "profile") return forms;
    forms.chrome_trace = [root] { return to_chrome_trace(root); };
    forms.folded_stacks = [root] { return to_folded(root); };
    return forms;
}

}  // namespace redoubt::report
