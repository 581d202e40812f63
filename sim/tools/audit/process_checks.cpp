#include <array>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <locale>
#include <vector>

#include <fmt/format.h>
#include <malloc.h>

#include "core/io/environment.hpp"
#include "core/io/file.hpp"
#include "core/io/temporary_folder.hpp"
#include "sim/replay/format/lines.hpp"
#include "sim/tools/audit/checks.hpp"

namespace redoubt {
namespace {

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

/// glibc reads these settings when a process starts.
void dirty_heap_of_children(Auditor& auditor) {
    constexpr const char* kVariable = "GLIBC_TUNABLES";
    auditor.describe("had glibc fill the game's new heap blocks with 0xa5 and 0x00");
    const std::string usual = environment(kVariable);
    for (const int pattern : {0xa5, 0x00}) {
        const std::string settings = fmt::format("{}{}glibc.malloc.tcache_count=0:glibc.malloc.perturb={}",
                                                 usual, usual.empty() ? "" : ":", pattern ^ 0xff);
        setenv(kVariable, settings.c_str(), /*replace=*/1);
        auditor.follow(auditor.baseline.spec);
    }
    setenv(kVariable, usual.c_str(), /*replace=*/1);
}

/// Writes the baseline's game and commands as a replay, and plays what it reads back.
void play_from_text(Auditor& auditor) {
    if (const Result<Replay> read = parse_replay_text(journal_of(auditor.baseline.spec), auditor.rules))
        auditor.follow({read->header, read->commands});
    else
        auditor.fail(Status::unreadable, "its replay cannot be read back: " + read.error().message);
}

}  // namespace

void check_fresh_process(Auditor& auditor) {
    const Result<std::string> program = own_executable();
    if (!program || !check_can_read_again(auditor.options.play_words, "another process")) {
        auditor.skip(program ? "the input is a pipe, which cannot be read twice" : program.error().message);
        return;
    }
    auditor.describe("played in a new process");
    const OtherBuild build{*program, auditor.options.play_words, {.joins_our_group = true}};
    Result<BuildDivergence> found =
        build.find_divergence(*auditor.baseline.spec.header.game, auditor.baseline.hashes);
    if (!found) found = BuildDivergence{{Status::crash, std::nullopt, found.error().message}};
    auto& [divergence, state] = *found;
    if (divergence.status == Status::passed) return;
    auditor.fail(divergence.status, divergence.message, std::move(state));
    auditor.report.check.failure->tick = divergence.tick;
}

void check_dirty_memory(Auditor& auditor) {
    if (auditor.rules.attached_name()) {
        dirty_heap_of_children(auditor);
        return;
    }
    auditor.describe("filled uninitialised heap, stack and buffers with 0xa5, 0xff and 0x00");
    for (const std::uint8_t pattern : std::to_array<std::uint8_t>({0xa5, 0xff, 0x00})) {
        if (!fill_new_blocks(pattern))
            auditor.skip("this needs glibc's malloc, which a sanitizer or other library has replaced");
        fill_small_blocks(pattern);
        fill_stack(pattern);
        auditor.follow(auditor.baseline.spec, [&](Playthrough& play) {
            play.tamper()->fill_scratch(pattern);
            fill_small_blocks(pattern);
            fill_stack(pattern);
        });
        if (auditor.is_over()) break;
    }
    mallopt(M_PERTURB, 0);
}

void check_other_locale(Auditor& auditor) {
    std::locale::global(std::locale(std::locale::classic(), new ContinentalNumbers));
    if (set_c_locale()) {
        auditor.describe("wrote, read and played the replay in a locale with numbers like 1.234,5");
        play_from_text(auditor);
    } else {
        auditor.skip("the C library did not accept the test locale");
    }
    std::locale::global(std::locale::classic());
    std::setlocale(LC_ALL, "C");
}

}  // namespace redoubt
