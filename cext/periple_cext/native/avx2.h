/* Detects AVX2, and gives short names to its operations on eight lanes.
 *
 * Only functions marked AVX2 use these instructions, so one binary runs on any x86-64.
 */
#ifndef PERIPLE_AVX2_H
#define PERIPLE_AVX2_H

#include "layout.h"

#if (defined(__x86_64__) && !defined(_MSC_VER)) || \
    (defined(_M_X64) && !defined(_M_ARM64EC) && !defined(__clang__))
#define PERIPLE_HAS_AVX2
#include <immintrin.h>

#ifdef _MSC_VER
#define AVX2
static int avx2_available(void) {
    int basic[4], extended[4];
    __cpuid(basic, 0);
    if (basic[0] < 7) return 0;
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    /* The system must also save the wide registers. */
    return (basic[2] >> 27 & 1) && (_xgetbv(0) & 6) == 6 && (extended[1] >> 5 & 1);
}
#else
#define AVX2 __attribute__((target("avx2")))
static int avx2_available(void) { return __builtin_cpu_supports("avx2") != 0; }
#endif

typedef __m256i Ints;
typedef __m256 Floats;

#define as_ints _mm256_castps_si256
#define as_floats _mm256_castsi256_ps
#define to_ints _mm256_cvtps_epi32 /* rounds half to even */
#define to_floats _mm256_cvtepi32_ps

#define i_all _mm256_set1_epi32
#define i_load(from) _mm256_loadu_si256((const Ints *)(from))
#define i_store(to, value) _mm256_storeu_si256((Ints *)(to), value)
#define i_add _mm256_add_epi32
#define i_sub _mm256_sub_epi32
#define i_mul _mm256_mullo_epi32
#define i_min _mm256_min_epi32
#define i_max _mm256_max_epi32
#define i_abs _mm256_abs_epi32
#define i_and _mm256_and_si256
#define i_or _mm256_or_si256
#define i_xor _mm256_xor_si256
#define i_unless _mm256_andnot_si256 /* (mask, value) */
#define i_equal _mm256_cmpeq_epi32
#define i_greater _mm256_cmpgt_epi32
#define i_is_zero(value) i_equal(value, _mm256_setzero_si256())
#define i_sign_mask(value) _mm256_srai_epi32(value, 31)
#define i_cell(position) _mm256_srai_epi32(position, SHIFT)
#define i_bits(mask) _mm256_movemask_ps(as_floats(mask))
#define i_choose(mask, yes, no) as_ints(f_choose(as_floats(mask), as_floats(yes), as_floats(no)))

#define f_all _mm256_set1_ps
#define f_load _mm256_loadu_ps
#define f_store _mm256_storeu_ps
#define f_add _mm256_add_ps
#define f_sub _mm256_sub_ps
#define f_mul _mm256_mul_ps
#define f_div _mm256_div_ps
#define f_sqrt _mm256_sqrt_ps
#define f_and _mm256_and_ps
#define f_abs(value) f_and(value, as_floats(i_all(0x7FFFFFFF)))
#define f_greater(a, b) _mm256_cmp_ps(a, b, _CMP_GT_OQ)
#define f_at_least(a, b) _mm256_cmp_ps(a, b, _CMP_GE_OQ)

/* Reads the mask's sign bit alone. GCC would add a comparison before the intrinsic. */
AVX2 ALWAYS_INLINE Floats f_choose(Floats mask, Floats yes, Floats no) {
#if defined(__GNUC__) && !defined(__clang__)
    Floats chosen;
    __asm__("vblendvps %3, %2, %1, %0" : "=x"(chosen) : "x"(no), "xm"(yes), "x"(mask));
    return chosen;
#else
    return _mm256_blendv_ps(no, yes, mask);
#endif
}

AVX2 ALWAYS_INLINE Ints i_spread(const char *from) {
    int32_t value;
    memcpy(&value, from, sizeof value);
    return i_all(value);
}

/* Eight loads. The gather instruction is three times slower than this on the many Intel processors
 * whose microcode guards it, and little faster elsewhere. */
AVX2 ALWAYS_INLINE Ints i_gather(const void *base, const int32_t *index, ptrdiff_t scale) {
#define LANE(n) i_spread((const char *)base + index[n] * scale)
#define PAIR(n) _mm256_blend_epi32(LANE(n), LANE(n + 1), 0xAA)
    return _mm256_blend_epi32(_mm256_blend_epi32(PAIR(0), PAIR(2), 0xCC),
                              _mm256_blend_epi32(PAIR(4), PAIR(6), 0xCC), 0xF0);
#undef PAIR
#undef LANE
}

/* Stores indexes for i_gather. Reloading them is cheaper than the extractions that GCC prefers. */
AVX2 ALWAYS_INLINE void i_spill(int32_t *to, Ints value) {
    i_store(to, value);
#ifdef __GNUC__
    __asm__("" : "+m"(*(int32_t(*)[8])to));
#endif
}

#else
#define AVX2
static int avx2_available(void) { return 0; }
#endif

#endif
