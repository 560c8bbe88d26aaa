#pragma once

// Chooses the instruction sets that the kernels are compiled for. It comes before any of Highway's
// headers. Left out: sets that add nothing we use, and those whose vectors cannot form arrays.
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_RVV)
