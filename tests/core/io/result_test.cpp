#include "core/io/result.hpp"

#include <memory>
#include <string>

#include <gtest/gtest.h>

namespace redoubt {
namespace {

Result<int> half_of(int number) {
    if (number % 2 != 0)
        return Diagnostic{"odd", std::to_string(number) + " has no half", {"numbers.txt", 3, 7}};
    return number / 2;
}

Result<std::unique_ptr<int>> quarter_of(int number) {
    REDOUBT_TRY_ASSIGN(const int half, half_of(number));
    REDOUBT_TRY_ASSIGN(const int quarter, half_of(half));
    return std::make_unique<int>(quarter);
}

TEST(Result, PassesOnTheValueOrTheFirstError) {
    EXPECT_EQ(**quarter_of(12), 3);
    EXPECT_EQ(to_string(quarter_of(7).error()), "numbers.txt:3:7: 7 has no half");
    EXPECT_EQ(to_string(quarter_of(6).error()), "numbers.txt:3:7: 3 has no half");
}

TEST(Result, ACopyOutlivesItsOriginal) {
    auto original = std::make_unique<Result<int>>(half_of(5));
    const Result<int> copy = *original;
    original.reset();
    ASSERT_FALSE(copy);
    EXPECT_EQ(copy.error().message, "5 has no half");
}

TEST(Result, AssignmentTurnsAnErrorIntoAValueAndBack) {
    Result<int> result = half_of(5);
    result = half_of(8);
    ASSERT_TRUE(result);
    EXPECT_EQ(*result, 4);
    result = half_of(9);
    result = result.error();
    ASSERT_FALSE(result);
    EXPECT_EQ(result.error().message, "9 has no half");
}

TEST(ResultDeathTest, HoldsOnlyOneOfTheTwo) {
    EXPECT_DEATH((void)*half_of(1), "assertion failed: value");
    EXPECT_DEATH((void)half_of(2).error(), "assertion failed: value");
}

}  // namespace
}  // namespace redoubt
