#include "tests/cli/program.hpp"

namespace redoubt::test {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

/// ASCII text as Notepad saves it under the name "Unicode".
std::string as_utf16(const std::string& text) {
    std::string bytes = "\xff\xfe";
    for (const char c : replaced(text, "\n", "\r\n")) bytes += {c, '\0'};
    return bytes;
}

/// The small game with a Chinese name for its enemy, and a recording of it.
class SavedForms : public Program {
protected:
    SavedForms() {
        edit("lane/config.json", "slime", "村誠");
        folder.write("lane/level.json", replaced(folder.read("lane/level.json"), "slime", "村誠"));
        hash = record()["hash"];
    }

    std::string hash;
};

TEST_F(SavedForms, PlayToTheHashOfTheCleanFiles) {
    ASSERT_NE(hash, "missing");
    const std::string map = replaced(replaced(folder.read("lane/map.csv"), ",", " ; "), "\n", ";;\n;;;\n");
    folder.write("我的 游戏/map.csv", as_utf16("sep=;\nThe lane, by Li\n" + replaced(map, "\\", "/")));
    folder.write("我的 游戏/config.json",
                 replaced(folder.read("lane/config.json"), "村誠", "\xb4\xe5\xd5\\"));
    folder.write("我的 游戏/level.json", "\ufeff" + folder.read("lane/level.json") + "\r\n\x1a");
    folder.write("我的 游戏/赢 了.script",
                 "# 开始\r0\u3000PLACE\tArcher\u00a02  0 // first\r\u30001S Place archer 4 2\r2s MOVE -1 0\r"
                 "2.5s move 0 0\r3s Flash\u3000\r0:05 upgrade ARCHER\rEND Expect Outcome\u00a0==\u3000Won");
    const Ran ran = redoubt("run '我的 游戏' --script '我的 游戏/赢 了.script' --seed 5 --json");
    EXPECT_EQ(ran.exit_code, 0) << ran.out;
    EXPECT_EQ(ran["hash"], hash);

    const std::string replay = folder.read("win.replay");
    for (const std::string& form : {"\ufeff\r\n" + replaced(replay, "\n", " \r\n\r\n\u00a0\u00a0 \t"),
                                    replaced(replay, "村誠", "\xb4\xe5\xd5\\"),
                                    as_utf16(replaced(replay, "村誠", R"(\u6751\u8aa0)"))}) {
        folder.write("我的 游戏/赢 了.replay", form);
        const Ran replayed = redoubt("replay '我的 游戏/赢 了.replay' --json");
        EXPECT_EQ(replayed["status"], "passed") << replayed.out;
        EXPECT_EQ(replayed["hash"], hash);
    }
}

TEST_F(SavedForms, AReplayCutWithinACharacterNeverPasses) {
    const std::string replay = folder.read("win.replay");
    folder.write("header.replay", replay.substr(0, replay.find("誠") + 2));
    EXPECT_EQ(redoubt("replay header.replay --json")["status"], "unreadable");
    folder.write("line.replay", replay.substr(0, replay.rfind("{\"tick\"")) + "{\"note\":\"\xe6\x9d");
    EXPECT_EQ(redoubt("replay line.replay --json")["status"], "truncated");
}

}  // namespace
}  // namespace redoubt::test
