#include <cstdlib>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    // Property tests draw the same cases on every run, unless the caller asks for others.
    setenv("RC_PARAMS", "seed=1", /*replace=*/0);
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
