#include "tests/fuzz/exercise.hpp"

using namespace redoubt;

// Each input is read both as a level and as a config.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const auto file : {&GameTexts::level, &GameTexts::config}) {
        GameTexts texts = fuzz::seed_texts();
        texts.*file = fuzz::as_text(data, size);
        if (const std::optional<Game> game = fuzz::read_game(texts)) fuzz::exercise(*game);
    }
    return 0;
}
