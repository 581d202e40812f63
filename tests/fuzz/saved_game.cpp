#include "tests/fuzz/exercise.hpp"

using namespace redoubt;

// An input is the `start` of a saved game whose header is sound, so that every mutation lands in the state.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::string header =
        header_line({.game = define_game(*fuzz::read_game(fuzz::seed_texts())), .is_saved_game = true});
    fuzz::exercise_recording(header.substr(0, header.rfind('}')) + R"(,"start":)" +
                             fuzz::as_text(data, size) + '}');
    return 0;
}
