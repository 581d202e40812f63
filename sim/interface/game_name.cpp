#include "sim/interface/game_name.hpp"

#include <filesystem>

namespace redoubt {

std::string name_of_game(const std::string& game) {
    std::error_code ignored;
    const std::filesystem::path path = std::filesystem::absolute(game, ignored).lexically_normal();
    return (path.has_filename() ? path : path.parent_path()).filename().string();
}

}  // namespace redoubt
