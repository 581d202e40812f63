#include "sim/replay/language/script.hpp"

#include "tests/fuzz/exercise.hpp"

using namespace redoubt;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto game = define_game(*fuzz::read_game(fuzz::seed_texts()));
    const Result<Source> source = Source::decode("input", fuzz::as_text(data, size));
    if (!source) {
        fuzz::exercise(source.error());
        return 0;
    }
    const ParsedScript parsed = parse_script(*game, *source);
    for (const Diagnostic& error : parsed.errors) fuzz::exercise(error);

    const std::string canonical = to_string(parsed.script);
    REDOUBT_ASSERT(to_string(parse_script(*game, *Source::decode("canonical", canonical)).script) ==
                   canonical);
    fuzz::exercise(
        RunSpec{{.game = game, .expectations = parsed.script.expectations}, parsed.script.commands});
    return 0;
}
