#include "tests/fuzz/exercise.hpp"

using namespace redoubt;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    GameTexts texts = fuzz::seed_texts();
    texts.map = fuzz::as_text(data, size);
    if (const std::optional<Game> game = fuzz::read_game(texts)) fuzz::exercise(*game);
    return 0;
}
