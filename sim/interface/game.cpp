#include "sim/interface/game.hpp"

namespace redoubt {

bool GameDefinition::equals(const GameDefinition& other) const {
    const auto text_of = [](const GameDefinition& game) {
        return json::written([&](json::Writer& out) { game.write(out); });
    };
    return this == &other || text_of(*this) == text_of(other);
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
    return reload(saved, "bad-override");
}

Result<std::unique_ptr<Simulation>> GameDefinition::reload(const Simulation& saved,
                                                           std::string error_code) const {
    const auto save = [&](json::Writer& out) { saved.save(out); };
    return json::read_text("the saved state", json::written_object(save), std::move(error_code),
                           [&](const json::Cursor& in) { return load(in); });
}

}  // namespace redoubt
