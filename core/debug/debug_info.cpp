#include "core/debug/debug_info.hpp"

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>

#include <cxxabi.h>
#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

#include "core/debug/late_binding.hpp"

namespace redoubt {
namespace {

// clang-format off
#define REDOUBT_LIBDW_FUNCTIONS(X)                                                                       \
    X(dwfl_begin) X(dwfl_end) X(dwfl_report_end) X(dwfl_linux_proc_report) X(dwfl_linux_proc_find_elf)   \
    X(dwfl_build_id_find_debuginfo) X(dwfl_addrmodule) X(dwfl_module_addrname) X(dwfl_module_nextcu)     \
    X(dwarf_haspc) X(dwarf_child) X(dwarf_siblingof) X(dwarf_tag) X(dwarf_attr_integrate)                \
    X(dwarf_formstring) X(dwarf_formudata) X(dwarf_getsrc_die) X(dwarf_linesrc) X(dwarf_lineno)          \
    X(dwarf_getsrcfiles) X(dwarf_filesrc)
// clang-format on

/// The functions of libdw that we call, under their own names.
struct Libdw {
    REDOUBT_LIBDW_FUNCTIONS(REDOUBT_DECLARE_FUNCTION)
};

std::optional<Libdw> open_libdw() {
    void* library = dlopen("libdw.so.1", RTLD_NOW);
    if (library == nullptr) return std::nullopt;
    Libdw dw{};
#define REDOUBT_BIND(name) \
    if (!bind_function(library, #name, dw.name)) return std::nullopt;
    REDOUBT_LIBDW_FUNCTIONS(REDOUBT_BIND)
#undef REDOUBT_BIND
    return dw;
}

struct Free {
    void operator()(char* text) const { std::free(text); }
};

/// A function's qualified name, without the parameters that would fill the screen.
std::string readable_name(const char* symbol) {
    if (symbol == nullptr) return {};
    const std::string_view whole = symbol;
    // Compilers mark the parts of a function with ".cold" and the like, and linkers add "@VERSION".
    std::string name(whole.substr(0, whole.find_first_of(".@")));
    if (!name.starts_with("_Z")) return name;
    const std::unique_ptr<char, Free> demangled(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr));
    if (!demangled) return name;

    name = demangled.get();
    constexpr std::string_view kAnonymous = "(anonymous namespace)::";
    for (std::size_t at = name.find(kAnonymous); at != std::string::npos; at = name.find(kAnonymous, at))
        name.erase(at, kAnonymous.size());
    int depth = 0;
    for (std::size_t at = name.rfind(')'); at != std::string::npos; --at) {
        if (name[at] == ')') ++depth;
        if (name[at] == '(' && --depth == 0) return name.substr(0, at);
    }
    return name;
}

std::string readable_path(const char* path) {
    return path == nullptr ? "" : std::filesystem::path(path).lexically_normal().string();
}

std::string function_name(const Libdw& dw, Dwarf_Die& function) {
    Dwarf_Attribute attribute;
    for (const unsigned key : {DW_AT_linkage_name, DW_AT_name})
        if (dw.dwarf_attr_integrate(&function, key, &attribute) != nullptr)
            return readable_name(dw.dwarf_formstring(&attribute));
    return {};
}

/// The file and line of the call that an inlined function replaced.
SourcePlace call_site(const Libdw& dw, Dwarf_Die& unit, Dwarf_Die& inlined) {
    Dwarf_Attribute attribute;
    Dwarf_Word file = 0;
    Dwarf_Word line = 0;
    Dwarf_Files* files = nullptr;
    if (dw.dwarf_formudata(dw.dwarf_attr_integrate(&inlined, DW_AT_call_file, &attribute), &file) != 0 ||
        dw.dwarf_formudata(dw.dwarf_attr_integrate(&inlined, DW_AT_call_line, &attribute), &line) != 0 ||
        dw.dwarf_getsrcfiles(&unit, &files, nullptr) != 0)
        return {};
    return {{}, readable_path(dw.dwarf_filesrc(files, file, nullptr, nullptr)), static_cast<int>(line)};
}

/// The inlined calls that hold an address, the innermost last.
std::vector<Dwarf_Die> inlined_calls(const Libdw& dw, Dwarf_Die& unit, Dwarf_Addr address) {
    std::vector<Dwarf_Die> calls;
    std::vector<Dwarf_Die> pending{unit};
    while (!pending.empty()) {
        Dwarf_Die parent = pending.back();
        pending.pop_back();
        Dwarf_Die die;
        for (int end = dw.dwarf_child(&parent, &die); end == 0; end = dw.dwarf_siblingof(&die, &die)) {
            // The code of a lambda or local class lies outside that of the function which holds its entry.
            if (dw.dwarf_tag(&die) == DW_TAG_inlined_subroutine) {
                if (dw.dwarf_haspc(&die, address) != 1) continue;
                calls.push_back(die);
            }
            pending.push_back(die);
        }
    }
    return calls;
}

std::vector<SourcePlace> places_at(const Libdw& dw, Dwfl_Module* module, Dwarf_Addr address) {
    // Every unit is asked, because clang leaves out the table that libdw's own look-up needs.
    Dwarf_Addr bias = 0;
    Dwarf_Die* unit = dw.dwfl_module_nextcu(module, nullptr, &bias);
    while (unit != nullptr && dw.dwarf_haspc(unit, address - bias) != 1)
        unit = dw.dwfl_module_nextcu(module, unit, &bias);

    std::vector<SourcePlace> places(1);
    if (unit != nullptr) {
        if (Dwarf_Line* line = dw.dwarf_getsrc_die(unit, address - bias)) {
            places.back().file = readable_path(dw.dwarf_linesrc(line, nullptr, nullptr));
            dw.dwarf_lineno(line, &places.back().line);
        }
        for (auto calls = inlined_calls(dw, *unit, address - bias); !calls.empty(); calls.pop_back()) {
            places.back().function = function_name(dw, calls.back());
            places.push_back(call_site(dw, *unit, calls.back()));
        }
    }
    places.back().function = readable_name(dw.dwfl_module_addrname(module, address));
    return places;
}

}  // namespace

void add_source_places(int process_id, std::span<StackFrame> frames) {
    const std::optional<Libdw> dw = open_libdw();
    if (!dw) return;
    // The standard finder of debugging information would also ask servers on the network.
    const Dwfl_Callbacks finders{dw->dwfl_linux_proc_find_elf, dw->dwfl_build_id_find_debuginfo, nullptr,
                                 nullptr};
    const std::unique_ptr<Dwfl, decltype(dw->dwfl_end)> session(dw->dwfl_begin(&finders), dw->dwfl_end);
    if (!session || dw->dwfl_linux_proc_report(session.get(), process_id) != 0 ||
        dw->dwfl_report_end(session.get(), nullptr, nullptr) != 0)
        return;
    for (StackFrame& frame : frames) {
        Dwfl_Module* module =
            frame.module.empty() ? nullptr : dw->dwfl_addrmodule(session.get(), frame.address);
        if (module != nullptr) frame.places = places_at(*dw, module, frame.address);
    }
}

}  // namespace redoubt
