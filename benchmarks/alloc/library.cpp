#include "benchmarks/alloc/library.hpp"

#include <cstdlib>
#include <fstream>
#include <vector>

#include <dlfcn.h>
#include <unistd.h>

#include "core/io/environment.hpp"

namespace redoubt::bench {
namespace {

/// jemalloc keeps 2.6 KB in each thread's static storage, which is more than the loader sets aside for
/// libraries that are opened late. It can be told to set aside more only as a process starts. This returns
/// only if the process is such a restart already, or cannot be restarted.
void restart_with_more_thread_storage() {
    const std::string tunable = "glibc.rtld.optional_static_tls=16384";
    const std::string tunables = environment("GLIBC_TUNABLES");
    if (tunables.find(tunable) != std::string::npos) return;
    setenv("GLIBC_TUNABLES", (tunables.empty() ? tunable : tunables + ':' + tunable).c_str(), 1);

    std::vector<std::string> words;
    std::ifstream command_line("/proc/self/cmdline");
    for (std::string word; std::getline(command_line, word, '\0');) words.push_back(word);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    if (!words.empty()) execv("/proc/self/exe", arguments.data());
}

}  // namespace

Library::Library(std::initializer_list<const char*> files, const char* package) {
    for (const char* const file : files) {
        handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL);
        if (handle_ != nullptr) return;
        const std::string error = dlerror();
        if (error.find("No such file") != std::string::npos) continue;
        if (error.find("static TLS") != std::string::npos) restart_with_more_thread_storage();
        problem_ = error;
        return;
    }
    problem_ = std::string(package) + " is not installed";
}

void* Library::find_symbol(const char* name) {
    if (handle_ == nullptr) return nullptr;
    void* const symbol = dlsym(handle_, name);
    if (symbol == nullptr) problem_ = std::string("its library has no ") + name;
    return symbol;
}

}  // namespace redoubt::bench
