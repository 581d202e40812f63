#include "report/gate/action_benchmark.hpp"

#include <fmt/format.h>

#include "report/gate/figures.hpp"

namespace redoubt::report {

std::string to_action_benchmark(Node result) {
    std::string text;
    json::Writer out(text, 1);
    out.array([&] {
        for (const Reading& reading : readings_of(result)) {
            for (const Figure& figure : reading.figures) {
                out.object([&] {
                    out.member("name", fmt::format("{}: {} {}", reading.name, figure.kind, figure.name));
                    out.member("unit", name_of(figure.unit));
                    out.member("value", figure.value);
                    if (figure.is_time())
                        out.member("range", fmt::format("± {:.3g}", figure.value * figure.spread / 2));
                });
            }
        }
    });
    return text + '\n';
}

}  // namespace redoubt::report
