/* Screens intents. Adding to a float's magnitude bits carries into the sign bit if
 * it is 2^30 or more, infinite or NaN. */
#ifndef PERIPLE_SCREEN_H
#define PERIPLE_SCREEN_H

#include "avx2.h"

/* `count` is even. */
ALWAYS_INLINE int portable_any_extreme(const char *values, size_t count, int are_doubles) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (are_doubles) {
        for (size_t i = 0; i < count; i++)
            wide |= (read_word((const uint8_t *)values + 8 * i) & INT64_MAX) +
                    ((uint64_t)(2048 - 1023 - 30) << 52);
    } else {
        /* A cheaper test settles the usual case: bit 30 is clear in every value below 2. */
        const char *second_half = values + 2 * count;
        for (size_t i = 0; i < count / 2; i++)
            narrow |= float_bits(values + 4 * i) | float_bits(second_half + 4 * i);
        if (!(narrow >> 30 & 1)) return 0;
        narrow = 0;
        for (size_t i = 0; i < count; i++)
            narrow |= (float_bits(values + 4 * i) & INT32_MAX) + ((uint32_t)(256 - 127 - 30) << 23);
    }
    return (int)(narrow >> 31) | (int)(wide >> 63);
}

AVX2 static int avx2_any_extreme(const char *values, size_t count, int are_doubles) {
    return portable_any_extreme(values, count, are_doubles);
}

#endif
