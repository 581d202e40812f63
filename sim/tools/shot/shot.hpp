#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/json_fields.hpp"
#include "sim/interface/time.hpp"
#include "sim/tools/context.hpp"
#include "sim/tools/play/options.hpp"

namespace redoubt {

inline constexpr int kMaxOnSheet = 400;

struct ShotOptions {
    PlayOptions play{};
    PictureOptions picture{};
    std::vector<std::string> outputs{};  ///< Each gets the same PNG. In a series, the tick joins its name.

    std::vector<Moment> at{};
    std::optional<Tick> every{};  ///< From `from`, up to `to` or else the one moment of `at`.
    std::optional<Moment> from{};
    std::optional<Moment> to{};

    bool sheet = false;  ///< Lays all pictures out as one.
    std::optional<int> columns{};

    /// The words before and after "--at TICKS" in the command that a PNG names for drawing it again.
    std::vector<std::string> command_start{};
    std::vector<std::string> command_rest{};
};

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

/// Draws ticks of a play as PNGs.
Result<ShotResult> take_shots(const ShotOptions& options, ToolContext& context);

}  // namespace redoubt
