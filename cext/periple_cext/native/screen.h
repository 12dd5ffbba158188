/* Screens intents in one pass. Adding to a float's magnitude bits carries into the sign bit if
 * it is 2^30 or more, infinite or NaN. */
#ifndef PERIPLE_SCREEN_H
#define PERIPLE_SCREEN_H

#include "avx2.h"

ALWAYS_INLINE int portable_any_extreme(const char *values, size_t count, int are_doubles) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (are_doubles) {
        for (size_t i = 0; i < count; i++)
            wide |= (read_word((const uint8_t *)values + 8 * i) & INT64_MAX) +
                    ((uint64_t)(2048 - 1023 - 30) << 52);
    } else {
        for (size_t i = 0; i < count; i++) {
            uint32_t bits;
            memcpy(&bits, values + 4 * i, sizeof bits);
            narrow |= (bits & INT32_MAX) + ((uint32_t)(256 - 127 - 30) << 23);
        }
    }
    return (int)(narrow >> 31) | (int)(wide >> 63);
}

AVX2 static int avx2_any_extreme(const char *values, size_t count, int are_doubles) {
    return portable_any_extreme(values, count, are_doubles);
}

#endif
