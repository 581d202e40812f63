#include "core/io/file.hpp"

#include <csignal>
#include <filesystem>

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/io/growing_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace redoubt {
namespace {

namespace fs = std::filesystem;
using test::ScratchFolder;
using testing::HasSubstr;

std::ptrdiff_t count_files(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

TEST(ReadFile, ReadsUpToTheLimit) {
    const ScratchFolder folder;
    const std::string bytes("a\0\r\n", 4);
    const std::string path = folder.write("f", bytes);
    EXPECT_EQ(*read_file(path, 4), bytes);
    EXPECT_EQ(read_file(path, 3).error().message, "the file is larger than the limit of 3 bytes");
    EXPECT_THAT(read_file("/dev/zero", 1 << 20).error().message, HasSubstr("limit of 1 MiB"));
    EXPECT_THAT(read_file(folder.path(), 9).error().message, HasSubstr("it is a folder"));
    EXPECT_THAT(to_string(read_file(folder.path("no"), 9).error()),
                HasSubstr("no: cannot read the file: no such"));
}

TEST(WriteFile, CreatesFolders) {
    const ScratchFolder folder;
    ASSERT_TRUE(write_file(folder.path("a b/村/f"), "new"));
    EXPECT_EQ(folder.read("a b/村/f"), "new");
    EXPECT_EQ(write_file(folder.path("a b/村/f/g"), "x").error().code, "cannot-write");
    EXPECT_THAT(write_file(folder.path("a b"), "x").error().message, HasSubstr("it is a folder"));
}

TEST(WriteFile, KeepsLinksAndPermissions) {
    const ScratchFolder folder;
    fs::permissions(folder.write("f", "old text"), fs::perms::owner_all);
    fs::create_symlink("f", folder.path("link"));
    ASSERT_TRUE(write_file(folder.path("link"), "new"));
    EXPECT_EQ(folder.read("f"), "new");
    EXPECT_TRUE(fs::is_symlink(folder.path("link")));
    EXPECT_EQ(fs::status(folder.path("f")).permissions(), fs::perms::owner_all);
    EXPECT_EQ(count_files(folder), 2);
}

TEST(WriteFile, ReportsAFullDisk) {
    if (!fs::exists("/dev/full")) GTEST_SKIP() << "this system has no /dev/full";
    EXPECT_EQ(write_file("/dev/full", "x").error().message, "cannot write the file: the disk is full");
    EXPECT_EQ(GrowingFile::create("/dev/full", "x").error().code, "cannot-write");
}

/// Writes more than this process may, which raises a fatal signal in the middle of the write.
void write_past_size_limit(const std::string& path) {
    const rlimit no_core{0, 0};
    const rlimit small{1000, 1000};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_FSIZE, &small);
    std::signal(SIGXFSZ, SIG_DFL);
    static_cast<void>(write_file(path, std::string(100'000, 'x')));
}

TEST(WriteFileDeathTest, LeavesNothingBehindWhenASignalEndsTheProcess) {
    const ScratchFolder folder;
    const std::string path = folder.write("f", "old");
    EXPECT_EXIT(write_past_size_limit(path), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(folder.read("f"), "old");
    EXPECT_EQ(count_files(folder), 1);
}

TEST(IsSameFile, SeesThroughLinksAndDots) {
    const ScratchFolder folder;
    fs::create_hard_link(folder.write("f", ""), folder.path("hard"));
    fs::create_symlink("later", folder.path("soft"));
    EXPECT_TRUE(is_same_file(folder.path("f"), folder.path("hard")));
    EXPECT_TRUE(is_same_file(folder.path("soft"), folder.path("new/../later")));
    EXPECT_TRUE(is_same_file("not-there", "./not-there"));
    EXPECT_FALSE(is_same_file(folder.path("f"), folder.path("later")));
}

TEST(GrowingFile, ShowsEachPieceAtOnce) {
    const ScratchFolder folder;
    GrowingFile file = *GrowingFile::create(folder.path("new/f"), "a");
    EXPECT_EQ(folder.read("new/f"), "a");
    file.append("b");
    EXPECT_EQ(folder.read("new/f"), "ab");
}

TEST(GrowingFile, KeepsThePreviousFileUntilItIsFinished) {
    const ScratchFolder folder;
    const std::string path = folder.write("f", "good");
    ASSERT_TRUE(GrowingFile::create(path, "never finished"));
    GrowingFile file = *GrowingFile::create(path, "new");
    EXPECT_EQ(folder.read("f.previous-2"), "never finished");
    ASSERT_TRUE(std::move(file).finish());
    EXPECT_EQ(folder.read("f"), "new");
    EXPECT_EQ(folder.read("f.previous"), "good");
    EXPECT_FALSE(folder.has("f.previous-2"));
}

}  // namespace
}  // namespace redoubt
