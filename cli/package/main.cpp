#include <cstdio>

#include <fmt/format.h>

#include "cli/package/manuals.hpp"
#include "core/io/file.hpp"

/// Writes the man page and the completions under the `share` folder that it is given.
int main(int argc, char** argv) {
    using namespace redoubt;
    if (argc != 2) {
        fmt::print(stderr, "usage: redoubt-manuals FOLDER\n");
        return 2;
    }
    for (const auto& [path, text] :
         {std::pair("bash-completion/completions/redoubt", cli::bash_completion()),
          std::pair("fish/vendor_completions.d/redoubt.fish", cli::fish_completion()),
          std::pair("zsh/vendor-completions/_redoubt", cli::zsh_completion()),
          std::pair("man/man1/redoubt.1", cli::man_page())}) {
        if (const Result<> written = write_file(fmt::format("{}/{}", argv[1], path), text); !written) {
            fmt::print(stderr, "{}\n", to_string(written.error()));
            return 1;
        }
    }
}
