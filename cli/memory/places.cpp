#include "cli/memory/places.hpp"

#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

namespace redoubt::cli {
namespace {

/// Our own files are named from the root of the tree.
bool is_standard(const SourcePlace& place) {
    if (!place.file.empty()) return place.file.find("include/c++/") != std::string::npos;
    return place.function.starts_with("std::") || place.function.starts_with("void std::");
}

/// Templates and lambdas have names of many kilobytes.
std::string short_name(std::string_view function) {
    std::string name;
    int depth = 0;
    for (const char c : function) {
        const bool is_operator = depth == 0 && name.ends_with("operator");
        if ((c == '<' || c == '(') && !is_operator)
            ++depth;
        else if ((c == '>' || c == ')') && depth > 0)
            --depth;
        else if (depth == 0)
            name += c;
    }
    for (const std::string_view noise : {"redoubt::", "[abi:cxx11]"}) {
        for (std::size_t at = name.find(noise); at != std::string::npos; at = name.find(noise, at))
            name.erase(at, noise.size());
    }
    return name.empty() ? "lambda" : name;
}

std::vector<SourcePlace> places_in(StackFrame frame) {
    if (frame.places.empty()) frame.places.emplace_back();
    std::erase_if(frame.places, is_standard);
    for (SourcePlace& place : frame.places) {
        place.function =
            place.function.empty()
                ? fmt::format("{}+{:#x}", std::filesystem::path(frame.module).filename().string(),
                              frame.offset)
                : short_name(place.function);
    }
    return std::move(frame.places);
}

}  // namespace

Places::Places(std::span<const memory::Stack* const> stacks) {
    std::vector<std::uintptr_t> addresses;
    for (const memory::Stack* stack : stacks) {
        for (const std::uintptr_t address : *stack) {
            if (places_.try_emplace(address).second) addresses.push_back(address);
        }
    }
    for (const StackFrame& frame : symbolize(getpid(), addresses)) places_[frame.address] = places_in(frame);
}

std::vector<SourcePlace> Places::of(const memory::Stack& stack) const {
    std::vector<SourcePlace> calls;
    for (const std::uintptr_t address : stack) {
        for (const SourcePlace& place : places_.at(address)) {
            if (place.file.ends_with("cli/memory/measure.cpp") && !calls.empty()) return calls;
            calls.push_back(place);
        }
    }
    return calls;
}

std::string Places::describe(const memory::Stack& stack) const {
    const std::vector<SourcePlace> calls = of(stack);
    if (calls.empty()) return "an unknown place";
    const SourcePlace& call = calls.front();
    return call.file.empty() ? call.function : fmt::format("{} ({}:{})", call.function, call.file, call.line);
}

}  // namespace redoubt::cli
