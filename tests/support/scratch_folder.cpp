#include "tests/support/scratch_folder.hpp"

#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

namespace redoubt::test {

namespace fs = std::filesystem;

std::string ScratchFolder::path(std::string_view name) const { return name.empty() ? root_ : root_ / name; }

std::string ScratchFolder::write(std::string_view name, std::string_view bytes) const {
    const fs::path file = root_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string ScratchFolder::read(std::string_view name) const {
    const std::ifstream file(root_ / name, std::ios::binary);
    EXPECT_TRUE(file.is_open()) << name << " does not exist";
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

bool ScratchFolder::has(std::string_view name) const { return fs::exists(root_ / name); }

}  // namespace redoubt::test
