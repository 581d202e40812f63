#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace redoubt::report {

/// One test of a JUnit file. Its texts may hold any bytes.
struct TestCase {
    /// A failure is a check that did not hold; an error kept the checks from being made.
    enum class Verdict : std::uint8_t { passed, failure, error, skipped };

    std::string name;
    Verdict verdict = Verdict::passed;
    double seconds = 0;
    std::string file{};
    std::string type{};     ///< The kind of failure or error.
    std::string message{};  ///< On one line.
    std::string details{};
    std::string attachment{};  ///< The path of a file that CI should show with it.
    std::string png{};  ///< If there is one, `attachment` is only the name under which it is yet to be saved.
};

/// One way in which the game that was played differs from its files.
struct GameNote {
    std::string label;
    std::string text;  ///< The user's, and printable.
};

struct TestSuite {
    std::string name;
    std::string build{};
    double seconds = 0;
    std::vector<TestCase> cases{};
    std::vector<GameNote> notes{};
    bool owns_pictures = false;  ///< Whether its pictures, even if there are none, replace an earlier run's.
};

/// JUnit XML as GitLab, Jenkins and GitHub's test reporters read it. A repeated name gets a number.
std::string to_junit(const TestSuite& suite);

}  // namespace redoubt::report
