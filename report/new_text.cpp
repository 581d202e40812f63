#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "report/results.hpp"

namespace redoubt::report {
namespace {

std::string describe_new(const NewResult& result) {
    if (!result.sim)
        return fmt::format(
            "wrote a small game in {}: {}\n\n"
            "To let a bot play it, and then see how hard it is:\n"
            "  cd {}\n"
            "  redoubt run . --bot greedy\n"
            "  redoubt balance .\n\n"
            "README.md has more to try.\n",
            printable(result.folder), printable(join(result.files, ", ")),
            shell_word(as_operand(result.folder)));
    return fmt::format(
        "wrote a small game and its adapter in {}: {}\n\n"
        "To verify its replay, and then let a bot play:\n"
        "  cd {}\n"
        "  ./test.sh\n"
        "  redoubt run --sim {} --bot builder\n\n"
        "README.md has more to try.\n",
        printable(result.folder), printable(join(result.files, ", ")), shell_word(as_operand(result.folder)),
        shell_word(*result.sim));
}

}  // namespace

Forms forms_of(const NewResult& result) { return plain_forms(result, describe_new); }

}  // namespace redoubt::report
