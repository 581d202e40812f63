#include "sim/attach/request.hpp"

#include <fmt/format.h>

#include "core/io/json_fields.hpp"

namespace redoubt::attach {
namespace {

std::string_view events_hint(bool wants_events) { return wants_events ? "" : R"(,"events":false)"; }

}  // namespace

Request Request::step(Tick ticks, bool wants_events) {
    return {fmt::format(R"("op":"step","ticks":{}{})", ticks.raw, events_hint(wants_events)), Effect::step,
            ticks};
}

Request Request::apply(std::string_view command, bool wants_events) {
    return {fmt::format(R"("op":"apply","do":{}{})", json::to_text(command), events_hint(wants_events)),
            Effect::apply,
            {},
            std::string(command)};
}

Request Request::query(std::string_view op) { return {fmt::format(R"("op":"{}")", op)}; }

}  // namespace redoubt::attach
