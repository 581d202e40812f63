#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sim/replay/run_spec.hpp"
#include "sim/village/content/write.hpp"
#include "sim/village/simulation/rules.hpp"

/// libFuzzer calls this with each input. Every file beside this one defines it for one reader.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

// What a reader accepts must also be safe to use, so the targets play it, draw it and write it back.
namespace redoubt::fuzz {

inline std::string as_text(const std::uint8_t* data, std::size_t size) { return {data, data + size}; }

/// The three files of tests/fuzz/seeds/game.
const GameTexts& seed_texts();

/// The game in three files, unless they have an error. Few entities may be alive in it, to keep runs quick.
std::optional<Game> read_game(const GameTexts& texts);

/// Checks that a diagnostic can be shown safely.
void exercise(const Diagnostic& diagnostic);

/// Checks that a game survives being written and read, and plays it.
void exercise(const Game& game);

/// Plays the start of a spec beside the plain model, draws it, and checks that its recording passes.
void exercise(RunSpec spec);

/// Reads a replay or a saved game, and exercises whichever spec or error comes of it.
void exercise_recording(std::string bytes);

}  // namespace redoubt::fuzz
