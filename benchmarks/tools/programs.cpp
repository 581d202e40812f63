#include "benchmarks/tools/programs.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/shell.hpp"
#include "core/io/text.hpp"

namespace redoubt::bench {

namespace fs = std::filesystem;

std::string sibling(std::string_view name) {
    return fs::read_symlink("/proc/self/exe").replace_filename(name);
}

bool is_on_path(std::string_view name) {
    const std::string folders = environment("PATH");
    return std::ranges::any_of(split(folders, ':'), [&](std::string_view folder) {
        return access((fs::path(folder) / name).c_str(), X_OK) == 0;
    });
}

pid_t start_program(Words words, int input) {
    std::vector<char*> argv(words.size() + 1);
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (input >= 0)
        posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words.front().c_str(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + words.front());
    return child;
}

bool succeeds(pid_t child) {
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

void run_program(const Words& words) {
    if (!succeeds(start_program(words))) throw std::runtime_error("this failed: " + shell_line(words));
}

TemporaryFolder new_folder() {
    Result<TemporaryFolder> folder = TemporaryFolder::create();
    if (!folder) throw std::runtime_error(to_string(folder.error()));
    return *std::move(folder);
}

std::string put(const TemporaryFolder& folder, std::string_view name, std::string_view bytes) {
    std::string path = folder / name;
    if (const Result<> written = write_file(path, bytes); !written)
        throw std::runtime_error(to_string(written.error()));
    return path;
}

}  // namespace redoubt::bench
