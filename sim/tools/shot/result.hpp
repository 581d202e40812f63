#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "core/math/tick.hpp"

namespace redoubt {

/// One tick that was drawn into a file.
struct Screenshot {
    std::string file;
    Tick tick{};
    std::string hash{};
    int width = 0;
    int height = 0;

    static void fields(auto& self, auto&& field) {
        field("file", self.file);
        field("tick", self.tick);
        field("hash", self.hash);
        field("width", self.width);
        field("height", self.height);
    }
};

struct SheetSize {
    int width = 0;
    int height = 0;
    int pictures = 0;
    int columns = 0;

    static void fields(auto& self, auto&& field) {
        field("width", self.width);
        field("height", self.height);
        field("pictures", self.pictures);
        field("columns", self.columns);
    }
};

struct ShotResult {
    std::vector<Screenshot> shots{};
    std::vector<Diagnostic> warnings{};  ///< About the skin.
    std::optional<SheetSize> sheet{};

    static void fields(auto& self, auto&& field) {
        field("shots", self.shots);
        field("warnings", self.warnings);
        field("sheet", self.sheet, json::kIfAny);
    }
};

}  // namespace redoubt
