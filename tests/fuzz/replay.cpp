#include "tests/fuzz/exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    redoubt::fuzz::exercise_recording(redoubt::fuzz::as_text(data, size));
    return 0;
}
