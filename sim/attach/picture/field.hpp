#pragma once

#include "sim/attach/picture/scene.hpp"

// Draws the field and the entities of a state.
namespace redoubt::attach::picture {

/// The viewport of one picture.
struct FieldView {
    Brush brush;
    Area field;
    Projection projection;
    int dot;
};

/// The radius of a marker at zoom 1, in the units of the field.
double marker_radius(const Area& field);

void draw_marker(const Brush& brush, const Marker& marker, Vec at, double radius);

/// Lines at round coordinates, and their numbers.
void draw_grid(const FieldView& view, Colour colour);

/// The more there are in view, the less is drawn of each. An arrow points to each that is outside the field
/// and out of view.
void draw_entities(const FieldView& view, const Scene& scene);

void draw_ids(const FieldView& view, const Scene& scene);

/// Circles the places of the events that have one.
void draw_event_places(const FieldView& view, std::span<const GameEvent> events);

}  // namespace redoubt::attach::picture
