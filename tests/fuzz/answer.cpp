// Takes each line as a simulation's answer to every request that has one.

#include "sim/attach/answer.hpp"

#include "core/io/text.hpp"
#include "sim/attach/command_generator.hpp"
#include "sim/attach/game.hpp"
#include "sim/attach/state_hasher.hpp"
#include "tests/fuzz/exercise.hpp"

using namespace redoubt;
using namespace redoubt::attach;

namespace {

/// An answer is in no file.
void exercise_error(const Diagnostic& error) {
    fuzz::exercise(Diagnostic{error.code, error.message, {"answer"}});
}

void exercise_state(json::Value state) {
    static StateHasher hasher;
    const StateDigest digest = digest_of(state, hasher);
    const GameState tables = *json::parse<GameState>(state, {});
    for (const Difference& found : differences(tables, {}, 100)) {
        find_value(tables, found.path);
        explain_missing(tables, found.path + 'x');
    }

    // What is passed on to `load` must be the same state.
    const Source copy = Source::of_line(json::to_text(state));
    const json::Document again = *json::Document::parse_with_nan(copy);
    REDOUBT_ASSERT(digest_of(again.root(), hasher).hash().sections == digest.hash().sections);
    REDOUBT_ASSERT(json::from_text<Value>(json::to_text(*json::parse<Value>(state, {}))));
}

void exercise_commands(const Description& description) {
    static const AttachedGame game(Adapter::absent("any"), {}, {});
    const std::unique_ptr<CommandGenerator> generator = make_generator(description);
    if (!generator) return;
    Pcg32 random;
    const auto next = generator->begin_play(game, random, true);
    for (int count = 0; count < 20; ++count) REDOUBT_ASSERT(game.parse_command(Words(next().text)));
}

void exercise_answer(const Answer& answer) {
    answer.error();
    if (const auto state = answer.root().find("state"); state && state->type() == json::Type::object)
        exercise_state(*state);

    Description description;
    const Result<> described =
        answer.read([&](const json::Cursor& in) { description = read_description(in); });
    described ? exercise_commands(description) : exercise_error(described.error());

    GameFiles game;
    if (!answer.read([&](const json::Cursor& in) { game = GameFiles::read(in); })) return;
    for (const GameFile& file : game.files)
        REDOUBT_ASSERT(!file.name.starts_with('/') &&
                       ('/' + file.name + '/').find("/../") == std::string::npos);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text = fuzz::as_text(data, size);
    for (const std::string_view line : split(text, '\n')) {
        const Result<std::optional<Answer>> answer = Answer::parse(line, R"({"id":1})", 1, 2);
        if (!answer)
            exercise_error(answer.error());
        else if (*answer)
            exercise_answer(**answer);
    }
    return 0;
}
