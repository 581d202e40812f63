#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

#include "core/io/temporary_folder.hpp"

// Other programs, for the cases that time them. Whatever goes wrong here throws, and ends the case.
namespace redoubt::bench {

using Words = std::vector<std::string>;

/// The path of a program that was built with this one.
std::string sibling(std::string_view name);

bool is_on_path(std::string_view name);

/// Starts a program whose output is dropped. It reads from the descriptor `input`, or else nothing.
pid_t start_program(const Words& words, int input = -1);

/// Waits for it, and returns whether it exited with 0.
bool succeeds(pid_t child);

/// Runs a program that must succeed.
void run_program(const Words& words);

TemporaryFolder new_folder();

/// Writes a file in the folder, and returns its path.
std::string put(const TemporaryFolder& folder, std::string_view name, std::string_view bytes);

}  // namespace redoubt::bench
