#include "report/forms.hpp"

#include <fmt/format.h>

#include "report/escape.hpp"

namespace redoubt::report {

std::string to_text(const ResultHeader& header, const Forms& forms, Colours colours) {
    std::string notes;
    for (const GameNote& note : game_notes(header)) notes += fmt::format("{}: {}\n", note.label, note.text);
    return without_workflow_commands(notes + forms.text(header, colours));
}

}  // namespace redoubt::report
