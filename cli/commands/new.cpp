#include "sim/tools/new/new.hpp"

#include "cli/subcommand.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kNewFolder{"DIR", "", "The folder to write into; no file in it is ever replaced",
                            Option::Count::required};
constexpr Option kLanguage{"--lang", "LANGUAGE",
                           "cpp or c for a shared library, python or node for a process"};

Result<ExitCode> run_new(Invocation& call) {
    const std::optional<std::string> language = call.arguments().text(kLanguage);
    if (!language) return usage_error("give --lang, with one of {}", join(starter_languages(), ", "));
    REDOUBT_TRY_ASSIGN(const NewResult result,
                       write_starter({*call.arguments().text(kNewFolder), *language}, call.context()));
    return call.answer(ExitCode::ok, report::forms_of(result));
}

}  // namespace

Subcommand new_command() {
    return {"new",
            "Write a small working game with its adapter, a replay and a test command",
            "redoubt new lanes --lang python",
            {{"Options", {kNewFolder, kLanguage}}},
            run_new,
            report::reopen<NewResult, report::forms_of>};
}

}  // namespace redoubt::cli
