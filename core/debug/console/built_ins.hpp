#pragma once

#include "core/debug/console/registry.hpp"

// The commands that every console has.
namespace redoubt::console {

void add_built_ins(Registry& registry);

/// Lists the settings at or under `path` with their values, and all of them if it is empty.
Result<Reply> list_settings(const Registry& registry, std::string_view path);

/// Writes a line "PATH = VALUE" for each setting that is saved, under a comment that explains it. It replaces
/// no other kind of file.
Result<Reply> save_settings(const Registry& registry, const std::string& path);

/// Sets what such a file names, in its order. A file with an error changes nothing.
Result<Reply> load_settings(const Registry& registry, const std::string& path);

}  // namespace redoubt::console
