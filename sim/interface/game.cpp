#include "sim/interface/game.hpp"

namespace redoubt {
namespace {

std::string embedded_text(const GameDefinition& game) {
    std::string text;
    json::Writer out(text);
    game.write(out);
    return text;
}

}  // namespace

bool GameDefinition::equals(const GameDefinition& other) const {
    return this == &other || embedded_text(*this) == embedded_text(other);
}

std::vector<std::string_view> GameDefinition::changed_parts(const GameDefinition& other) const {
    if (equals(other)) return {};
    return {"config"};
}

Result<Probe> GameDefinition::probe(std::string_view path) const {
    return probe_whole_state(start(0)->state(), StatePath(std::string(path)));
}

GameState GameDefinition::read_snapshot(const json::Cursor& in) const {
    GameState state;
    read_json(in, state);
    return state;
}

std::unique_ptr<Simulation> GameDefinition::load(const json::Cursor& in) const {
    in.fail("this simulation cannot load a saved game");
    return nullptr;
}

Result<std::unique_ptr<Simulation>> GameDefinition::adopt(const Simulation& saved) const {
    std::string text;
    json::Writer out(text);
    out.object([&] { saved.save(out); });
    REDOUBT_TRY_ASSIGN(const Source source, Source::decode("the saved state", std::move(text)));
    REDOUBT_TRY_ASSIGN(const json::Document document, json::Document::parse(source, source.text()));
    json::Cursor::Errors errors{"bad-override"};
    std::unique_ptr<Simulation> loaded = load(json::Cursor(document.root(), errors));
    REDOUBT_TRY(errors.result());
    return loaded;
}

}  // namespace redoubt
