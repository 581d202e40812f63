#include "sim/tools/new/new.hpp"

#include "cli/subcommand.hpp"
#include "report/results.hpp"

namespace redoubt::cli {
namespace {

constexpr Option kNewFolder{"DIR", "", "The folder to write into; no file in it is ever replaced",
                            Option::Count::required};
constexpr Option kLanguage{
    "--lang", "LANGUAGE",
    "Write code to attach: cpp or c for a shared library, python or node for a process"};

Result<ExitCode> run_new(Invocation& call) {
    const NewOptions options{*call.arguments().text(kNewFolder), call.arguments().text(kLanguage)};
    REDOUBT_TRY_ASSIGN(const NewResult result, write_starter(options, call.context()));
    return call.answer(ExitCode::ok, report::forms_of(result));
}

}  // namespace

Subcommand new_command() {
    return {"new",
            "Write a small game to start from, in our files or as code with its adapter",
            "redoubt new mygame",
            {{"Options", {kNewFolder, kLanguage}}},
            run_new,
            report::reopen<NewResult, report::forms_of>};
}

}  // namespace redoubt::cli
