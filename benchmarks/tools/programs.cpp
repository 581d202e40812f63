#include "benchmarks/tools/programs.hpp"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include <sys/wait.h>
#include <unistd.h>

#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"
#include "core/process/process.hpp"

namespace redoubt::bench {

namespace {

namespace fs = std::filesystem;

template <class T>
T or_throw(Result<T> result) {
    if (!result) throw std::runtime_error(to_string(result.error()));
    return *std::move(result);
}

}  // namespace

std::string sibling(std::string_view name) {
    return fs::path(or_throw(own_executable())).replace_filename(name);
}

bool is_on_path(std::string_view name) {
    const std::string folders = environment("PATH");
    return std::ranges::any_of(split(folders, ':'), [&](std::string_view folder) {
        return access((fs::path(folder) / name).c_str(), X_OK) == 0;
    });
}

pid_t start_program(const Words& words, int input) {
    return or_throw(start_process(words, {.in = input}, {.joins_our_group = true}));
}

bool succeeds(pid_t child) {
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

void run_program(const Words& words) {
    if (!succeeds(start_program(words)))
        throw std::runtime_error("this command failed: " + shell_line(words));
}

TemporaryFolder new_folder() { return or_throw(TemporaryFolder::create()); }

std::string put(const TemporaryFolder& folder, std::string_view name, std::string_view bytes) {
    or_throw(write_file(folder / name, bytes));
    return folder / name;
}

}  // namespace redoubt::bench
