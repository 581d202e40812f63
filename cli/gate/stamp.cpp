#include "cli/gate/stamp.hpp"

#include <array>
#include <ctime>
#include <fstream>

#include <fmt/format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "core/io/text.hpp"

namespace redoubt::cli {
namespace {

std::string date_now() {
    std::timespec now{};
    std::timespec_get(&now, TIME_UTC);
    std::tm parts{};
    gmtime_r(&now.tv_sec, &parts);
    std::array<char, 32> text{};
    std::strftime(text.data(), text.size(), "%FT%T", &parts);
    return fmt::format("{}.{:03}Z", text.data(), now.tv_nsec / 1'000'000);
}

/// ARM processors have a part number in place of a name.
std::string processor_name(const std::string& architecture) {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::string_view value = trim(std::string_view(line).substr(line.find(':') + 1));
        if (line.starts_with("model name")) return std::string(value);
        if (line.starts_with("CPU part")) return fmt::format("{} part {}", architecture, value);
    }
    return architecture;
}

}  // namespace

Stamp stamp_now(std::optional<std::string> label) {
    utsname system{};
    uname(&system);
    return {std::move(label), date_now(), processor_name(system.machine), sysconf(_SC_NPROCESSORS_ONLN)};
}

void write_stamp(json::Writer& out, const Stamp& stamp) {
    stamp.label ? out.member("label", *stamp.label) : out.key("label").null();
    out.member("date", stamp.date);
    out.on_one_line([&] {
        out.key("machine").object([&] {
            out.member("cpu", stamp.cpu);
            out.member("cores", stamp.cores);
        });
    });
}

}  // namespace redoubt::cli
