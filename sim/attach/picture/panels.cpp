#include "sim/attach/picture/panels.hpp"

#include <fmt/format.h>

#include "core/gfx/font.hpp"
#include "core/io/text.hpp"
#include "sim/attach/picture/field.hpp"

namespace redoubt::attach::picture {
namespace {

/// In dots.
constexpr int kLinePitch = 11;
constexpr int kPadding = 5;

constexpr std::size_t kMostListed = 8;

struct TextLine {
    std::string text;
    Colour colour = kInk;
};

enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

/// The dots of text across a panel that takes so many thirds of the brush's width.
int panel_room(const Brush& brush, int dot, int thirds) {
    return brush.clip.width() * thirds / 3 / dot - 2 * kPadding;
}

/// Lines that do not fit are cut or left out.
void draw_panel(const Brush& brush, int dot, Corner corner, std::vector<TextLine> lines) {
    const auto most = static_cast<std::size_t>(std::max(1, brush.clip.height() / dot / kLinePitch - 1));
    if (lines.size() > most) {
        lines[most - 1] = {fmt::format("and {} more", lines.size() - most + 1), kFaintInk};
        lines.resize(most);
    }
    int width = 0;
    for (TextLine& line : lines) {
        line.text = legible(line.text, panel_room(brush, dot, 2));
        width = std::max(width, text_width(line.text));
    }
    const Size size{(width + 6) * dot, (static_cast<int>(lines.size()) * kLinePitch + 3) * dot};
    const Rect room = brush.clip.grown(-2 * dot);
    const bool is_left = corner == Corner::top_left || corner == Corner::bottom_left;
    const bool is_top = corner == Corner::top_left || corner == Corner::top_right;
    Spot at{is_left ? room.left : room.right - size.width, is_top ? room.top : room.bottom - size.height};
    brush.fill(Rect::at(at, size), rgb(0x0a0c11).faded(225));
    for (const TextLine& line : lines) {
        brush.text(line.text, at + Spot{3 * dot, 3 * dot}, dot, line.colour);
        at.y += kLinePitch * dot;
    }
}

/// The last few items as `describe` has them, below the number of the others.
std::vector<TextLine> latest_lines(const auto& items, const auto& describe) {
    std::vector<TextLine> lines;
    if (items.size() > kMostListed)
        lines.push_back({fmt::format("{} earlier", items.size() - kMostListed), kFaintInk});
    for (const auto& item : items.last(std::min(items.size(), kMostListed))) lines.push_back(describe(item));
    return lines;
}

/// Its numbers, words and booleans. Those within objects come last.
std::vector<const StateField*> plain_fields(const GameState& state) {
    std::vector<const StateField*> fields;
    for (const StateField& field : state.fields) {
        if (field.value.number() || field.value.word() || field.value.boolean()) fields.push_back(&field);
    }
    std::ranges::sort(fields, {}, [](const StateField* field) {
        return std::pair<bool, std::string_view>(field->path.find('.') != std::string::npos, field->path);
    });
    return fields;
}

TextLine outcome_line(Outcome outcome) {
    constexpr std::array kColours{kFaintInk, kGood, kBad};
    return {std::string(to_string(outcome)), kColours.at(static_cast<std::size_t>(outcome))};
}

struct LegendRow {
    std::string_view name;
    std::size_t count;
    const Marker* marker;
    bool is_kind = false;
};

std::vector<LegendRow> legend_rows(const Scene& scene) {
    std::vector<LegendRow> rows;
    for (const bool is_list : {false, true}) {
        for (const Group& group : scene.groups) {
            if (group.is_list != is_list) continue;
            const bool is_one_row = group.kinds.size() == 1 && (!is_list || group.kinds.contains(""));
            rows.push_back(
                {group.name, group.count, is_one_row ? &group.kinds.begin()->second.marker : nullptr});
            if (is_one_row) continue;
            for (const auto& [name, kind] : group.kinds)
                rows.push_back(
                    {name.empty() ? "no kind" : std::string_view(name), kind.count, &kind.marker, true});
        }
    }
    return rows;
}

/// What the field does not show.
std::vector<TextLine> legend_notes(const Scene& scene, const std::optional<Area>& field) {
    std::size_t placed = 0;
    std::size_t outside = 0;
    scene.for_each([&](const Marker& /*marker*/, const Entity& entity) {
        ++placed;
        if (field && !field->contains(entity.at)) ++outside;
    });
    std::vector<TextLine> notes;
    if (scene.unplaced > 0) notes.push_back({fmt::format("{} with a bad x or y", scene.unplaced), kBad});
    if (outside > 0) notes.push_back({fmt::format("{} outside the field", outside), kNotice});
    if (placed + scene.unplaced == 0) notes.push_back({"nothing has x and y", kFaintInk});
    if (!field) notes.push_back({"no size: scaled to fit", kFaintInk});
    return notes;
}

}  // namespace

void draw_status(const Brush& brush, int dot, const Simulation& simulation, TickRate rate,
                 const GameState& state) {
    constexpr int kClockWidth = 125;
    constexpr int kGap = 8;
    const auto write = [&](std::string_view text, int x, int line, Colour colour) {
        brush.text(text, brush.clip.corner() + Spot{x * dot, (kPadding + line * kLinePitch) * dot}, dot,
                   colour);
    };
    brush.fill(brush.clip, kPanel);
    const std::string clock = describe_tick(simulation.tick(), rate);
    const TextLine outcome = outcome_line(simulation.outcome());
    write(clock, kPadding, 0, kInk);
    write(outcome.text, kPadding, 1, outcome.colour);

    const int left = std::max(kClockWidth, text_width(clock) + kGap);
    const int right = brush.clip.width() / dot - kPadding;
    const std::vector<const StateField*> fields = plain_fields(state);
    Spot at{left, 0};
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const std::string name = legible(fields[i]->path, 110);
        const std::string value = legible(brief(fields[i]->value), 125);
        // Room for a few digits keeps the next one still while this one changes.
        const int value_width = std::max(text_width(value), fields[i]->value.number() ? 36 : 0);
        const int width = text_width(name) + 5 + value_width;
        if (at.y == 0 && at.x + width > right) at = {left, 1};
        const std::string rest = fmt::format("+{} more", fields.size() - i);
        if (at.y == 1 && at.x + width + (i + 1 < fields.size() ? kGap + text_width(rest) : 0) > right) {
            write(rest, at.x, 1, kFaintInk);
            return;
        }
        write(name, at.x, at.y, kFaintInk);
        write(value, at.x + text_width(name) + 5, at.y, kInk);
        at.x += width + kGap;
    }
}

void draw_legend(const Brush& brush, int dot, const Scene& scene, const std::optional<Area>& field) {
    constexpr int kRowPitch = 15;
    const Rect room = brush.clip.grown(-kPadding * dot);
    brush.fill(brush.clip, kPanel);
    const std::vector<TextLine> notes = legend_notes(scene, field);
    const int notes_top = room.bottom - static_cast<int>(notes.size()) * kLinePitch * dot;
    for (int y = notes_top + 2 * dot; const TextLine& note : notes) {
        brush.text(note.text, {room.left, y}, dot, note.colour);
        y += kLinePitch * dot;
    }

    const std::vector<LegendRow> rows = legend_rows(scene);
    const auto most = static_cast<std::size_t>(std::max(1, (notes_top - room.top) / dot / kRowPitch));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const LegendRow& row = rows[i];
        Spot at{room.left + (row.is_kind ? 5 * dot : 0),
                room.top + (static_cast<int>(i) * kRowPitch + 4) * dot};
        if (i + 1 == most && rows.size() > most) {
            brush.text(fmt::format("and {} more", rows.size() - i), {room.left, at.y}, dot, kFaintInk);
            return;
        }
        if (row.marker != nullptr) {
            draw_marker(brush, *row.marker, vec_of(at) + Vec{6.5, 3.5} * dot, 4.5 * dot + 0.5);
            at.x += 18 * dot;
        }
        const std::string count = std::to_string(row.count);
        const int count_left = room.right - text_width(count) * dot;
        brush.text(legible(row.name, (count_left - at.x) / dot - 4), at, dot, row.marker ? kInk : kFaintInk);
        brush.text(count, {count_left, at.y}, dot, row.marker ? kInk : kFaintInk);
    }
}

void draw_stats_panel(const Brush& brush, int dot, const Simulation& simulation, TickRate rate,
                      const GameState& state) {
    std::vector<TextLine> lines{{describe_tick(simulation.tick(), rate)},
                                outcome_line(simulation.outcome()),
                                {"hash " + to_hex(simulation.hash().whole()), kNotice}};
    for (const EntityList& list : state.lists)
        lines.push_back({fmt::format("{}.count {}", list.name, list.size())});
    for (const StateField* field : plain_fields(state))
        lines.push_back({field->path + ' ' + brief(field->value)});
    draw_panel(brush, dot, Corner::top_left, std::move(lines));
}

void draw_input_panel(const Brush& brush, int dot, std::span<const GivenCommand> recent) {
    std::vector<TextLine> lines = latest_lines(recent, [](const GivenCommand& given) {
        const std::string line = fmt::format("{}  {}", given.tick.raw, given.text);
        return given.refusal.empty() ? TextLine{line, kGood}
                                     : TextLine{line + "  refused: " + given.refusal, kBad};
    });
    if (lines.empty())
        lines.push_back({fmt::format("no commands in the last {} ticks", kEventMemory.raw), kFaintInk});
    draw_panel(brush, dot, Corner::bottom_left, std::move(lines));
}

void draw_events_panel(const Brush& brush, int dot, std::span<const GameEvent> events) {
    std::vector<TextLine> lines = latest_lines(events, [](const GameEvent& event) {
        std::string line = fmt::format("{}  {}", event.tick.raw, event.type);
        if (event.source) line += fmt::format(" by {}", *event.source);
        if (event.target) line += fmt::format(" on {}", *event.target);
        if (event.amount) line += fmt::format(": {:g}", *event.amount);
        return TextLine{line, kNotice};
    });
    if (lines.empty()) lines.push_back({"no recent events", kFaintInk});
    draw_panel(brush, dot, Corner::bottom_right, std::move(lines));
}

void draw_failure_panel(const Brush& brush, int dot, std::string_view failure) {
    const int room = panel_room(brush, dot, 2);
    std::vector<TextLine> lines;
    for (const std::string_view word : split_words(failure)) {
        const std::string shown = legible(word, room);
        if (!lines.empty() && text_width(lines.back().text + ' ' + shown) <= room)
            lines.back().text += ' ' + shown;
        else
            lines.push_back({shown, kBad});
    }
    if (!lines.empty()) draw_panel(brush, dot, Corner::top_right, std::move(lines));
}

}  // namespace redoubt::attach::picture
