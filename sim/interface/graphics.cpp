#include "sim/interface/graphics.hpp"

#include "core/io/text.hpp"

namespace redoubt {

std::optional<Box> Graphics::field(const GameDefinition& game) const {
    const GameFacts facts = game.facts();
    return Box{{}, {kTile * facts.width, kTile * facts.height}};
}

Camera Graphics::camera(const GameDefinition& /*game*/, const View& view) const {
    return {Rect::at({}, view.size), view.centre.value_or(Point{}), kPixelPerTile};
}

Rect Graphics::viewport(const GameDefinition& game, const View& view) const {
    return camera(game, view).viewport();
}

std::optional<EntityName> Graphics::parse_entity(std::string_view text) const {
    if (to_lower(text) == kHeroPath) return EntityName{std::string(kHeroPath)};
    const std::int64_t id = parse_integer(text).value_or(0);
    return id < 1 ? std::nullopt : std::optional(EntityName{std::to_string(id)});
}

}  // namespace redoubt
