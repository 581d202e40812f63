#pragma once

// Comes before Highway's headers. The choice between targets is ours, because its own needs libhwy, which
// takes 4 ms to load. So they are cut down to AVX2, SSSE3 and NEON, and to the features that we test for.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_BMI2_FMA
#define HWY_DISABLE_F16C
// Of Highway's kinds of NEON, the baseline is those that the compiler may use without asking the CPU.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSSE3 | HWY_BASELINE_NEON | HWY_EMU128 | HWY_SCALAR))

// Its own assertions, which it turns on under a sanitizer, need libhwy too.
#define HWY_IS_DEBUG_BUILD 0
