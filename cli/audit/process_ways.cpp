#include <algorithm>
#include <array>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <locale>
#include <vector>

#include <malloc.h>

#include "cli/audit/ways.hpp"
#include "cli/diff/other_build.hpp"
#include "cli/play_options.hpp"
#include "core/io/file.hpp"
#include "core/io/temporary_folder.hpp"

namespace redoubt::cli {
namespace {

bool is_pipe(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_other(path, ignored);
}

/// Keeps the compiler from dropping writes that nothing reads, and from assuming what memory holds.
void escape(void* memory) { asm volatile("" : : "r"(memory) : "memory"); }

/// The next call finds its frames filled.
[[gnu::noinline]] void fill_stack(std::uint8_t pattern) {
    std::array<std::uint8_t, std::size_t{32} << 10> frames;
    frames.fill(pattern);
    escape(frames.data());
}

/// glibc fills what it hands out, except from its cache of seven small blocks of each size.
void fill_small_blocks(std::uint8_t pattern) {
    constexpr std::size_t kLargestCached = 1032;
    for (std::size_t size = 24; size <= kLargestCached; size += 16) {
        std::array<void*, 7> blocks{};
        for (void*& block : blocks) escape(block = std::memset(::operator new(size), pattern, size));
        for (void* block : blocks) ::operator delete(block);
    }
}

void fill_arena(Arena& arena, std::uint8_t pattern) {
    const Arena::Scope scope(arena);
    std::ranges::fill(arena.allocate<std::uint8_t>(4096), pattern);
}

/// Has the heap fill each new block. Returns false if it will not, as a sanitizer's or a preloaded one.
bool fill_new_blocks(std::uint8_t pattern) {
    // It takes the complement, and a zero would turn it off.
    mallopt(M_PERTURB, 0x100 | (pattern ^ 0xff));
    constexpr std::size_t kSize = 2048;
    void* block = ::operator new(kSize);
    const void* unseen = block;
    asm volatile("" : "+r"(unseen) : : "memory");
    const std::vector<std::uint8_t> filled(kSize, pattern);
    const bool is_filled = std::memcmp(unseen, filled.data(), kSize) == 0;
    ::operator delete(block);
    return is_filled;
}

struct ContinentalNumbers : std::numpunct<char> {
protected:
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

/// The same as glibc's localedef would compile it, since a machine need have no locale installed.
std::string compiled_numeric_locale() {
    // A magic number, a count and six offsets, then the point, the separator and the grouping as strings,
    // the first two again as wide characters, and the character set.
    constexpr auto kWords =
        std::to_array<std::uint32_t>({0x20031114, 6, 32, 36, 40, 44, 48, 52, ',', '.', 3, ',', '.'});
    return std::string(reinterpret_cast<const char*>(kWords.data()), sizeof kWords) + "UTF-8" + '\0';
}

/// Returns whether the C library now writes a comma for the point.
bool set_c_locale() {
    const Result<TemporaryFolder> folder = TemporaryFolder::create();
    if (!folder || !write_file(*folder / "continental/LC_NUMERIC", compiled_numeric_locale())) return false;
    setenv("LOCPATH", folder->path().c_str(), 1);
    const bool is_set = std::setlocale(LC_NUMERIC, "continental") != nullptr;
    unsetenv("LOCPATH");
    return is_set && *std::localeconv()->decimal_point == ',';
}

}  // namespace

void play_in_fresh_process(Auditor& auditor, const Arguments& arguments) {
    const Result<std::string> program = own_executable();
    if (!program) {
        auditor.skip(program.error().message);
        return;
    }
    if (const std::optional<std::string> play = arguments.text(kPlay); play && is_pipe(*play)) {
        auditor.skip("another process cannot read a pipe again");
        return;
    }
    auditor.detail = "this program, started anew";
    const OtherBuild build{*program, spell_play(arguments, kPlay), {.joins_our_group = true}};
    const Course& course = auditor.course;
    const Result<std::optional<Departure>> found = find_departure(build, *course.header.game, course.trail);
    auditor.finding = found ? *found : Departure{Status::crash, std::nullopt, found.error().message};
}

void play_in_dirty_memory(Auditor& auditor) {
    auditor.detail = "new heap, stack and scratch memory filled with 0xa5, 0xff and 0x00";
    for (const std::uint8_t pattern : std::to_array<std::uint8_t>({0xa5, 0xff, 0x00})) {
        if (!fill_new_blocks(pattern)) {
            auditor.skip("the heap is not glibc's, as under a sanitizer, and cannot be filled");
            break;
        }
        fill_small_blocks(pattern);
        fill_stack(pattern);
        follow(auditor, auditor.course, [&](World& world) {
            fill_arena(world.arena, pattern);
            fill_small_blocks(pattern);
            fill_stack(pattern);
        });
        if (auditor.finding) break;
    }
    mallopt(M_PERTURB, 0);
}

void play_in_other_locale(Auditor& auditor) {
    std::locale::global(std::locale(std::locale::classic(), new ContinentalNumbers));
    if (set_c_locale()) {
        auditor.detail = "written, read and played in our own C and C++ locale, which writes 1.234,5";
        play_from_text(auditor);
    } else {
        auditor.skip("the C library did not take our locale");
    }
    std::locale::global(std::locale::classic());
    std::setlocale(LC_ALL, "C");
}

}  // namespace redoubt::cli
