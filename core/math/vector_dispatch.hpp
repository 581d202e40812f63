#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <string_view>

// Chooses a set of kernels at run time. Include it after Highway's headers, which list the compiled targets.

#if HWY_TARGETS & HWY_AVX2
#define REDOUBT_ADD_AVX2(sets) \
    if (__builtin_cpu_supports("avx2")) (sets).push_back(N_AVX2::kernels("avx2"));
#else
#define REDOUBT_ADD_AVX2(sets)
#endif

#if HWY_TARGETS & HWY_SSSE3
#define REDOUBT_ADD_SSSE3(sets) \
    if (__builtin_cpu_supports("ssse3")) (sets).push_back(N_SSSE3::kernels("ssse3"));
#else
#define REDOUBT_ADD_SSSE3(sets)
#endif

#if HWY_STATIC_TARGET & HWY_BASELINE_NEON
#define REDOUBT_ADD_NEON(sets) (sets).push_back(HWY_STATIC_DISPATCH(kernels)("neon"));
#else
#define REDOUBT_ADD_NEON(sets)
#endif

/// Appends `kernels(name)`, from the namespace of each vector target that this CPU runs, the fastest first.
#define REDOUBT_ADD_VECTOR_KERNELS(sets) REDOUBT_ADD_AVX2(sets) REDOUBT_ADD_SSSE3(sets) REDOUBT_ADD_NEON(sets)

namespace redoubt {

/// The set that the environment variable REDOUBT_SIMD names, and otherwise the first.
template <class Set>
const Set& preferred_kernels(std::span<const Set> sets) {
    const char* const name = std::getenv("REDOUBT_SIMD");
    const auto named = std::ranges::find(sets, std::string_view(name == nullptr ? "" : name), &Set::name);
    return named == sets.end() ? sets.front() : *named;
}

}  // namespace redoubt
