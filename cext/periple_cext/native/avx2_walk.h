/* portable_walk.h and steer.h, eight bodies at a time. The reasoning is given there. */
#ifndef PERIPLE_AVX2_WALK_H
#define PERIPLE_AVX2_WALK_H

#include "avx2.h"

#ifdef PERIPLE_HAS_AVX2

enum { NO_SURFACES, FEW_SURFACES, MANY_SURFACES };

AVX2 ALWAYS_INLINE Floats on_surface(const float *values, const float *factors, Ints surface,
                                     int surfaces) {
    if (surfaces == NO_SURFACES) return f_load(values);
    /* Up to eight factors fit a register, and a permutation costs a fifth of a gather. */
    return f_mul(f_load(values), surfaces == FEW_SURFACES
                                     ? _mm256_permutevar8x32_ps(f_load(factors), surface)
                                     : _mm256_i32gather_ps(factors, surface, 4));
}

AVX2 ALWAYS_INLINE void look_around_eight(const Tables *tables, const Block *block, int i,
                                          Ints strides, int32_t *around) {
    /* With the row in the high half and the column in the low, one multiply-add gives the index. */
    Ints cell = _mm256_blend_epi16(i_cell(i_load(block->x + i)), i_load(block->y + i), 0xAA);
    i_store(around + i, i_gather(tables->around, _mm256_madd_epi16(cell, strides), 2));
}

/* Sets the facing. Stores the intent, cut to length 1, and the mask of bodies that have one. */
AVX2 ALWAYS_INLINE void aim_eight(Block *block, int i, const float *intents, float *wanted_x,
                                  float *wanted_y, float *has_intent) {
    const float *pairs = intents + 2 * i;
    Floats first = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(pairs)),
                                        _mm_loadu_ps(pairs + 8), 1);
    Floats second = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(pairs + 4)),
                                         _mm_loadu_ps(pairs + 12), 1);
    Floats x = _mm256_shuffle_ps(first, second, 0x88), y = _mm256_shuffle_ps(first, second, 0xDD);
    Floats squared = f_add(f_mul(x, x), f_mul(y, y));
    Floats moving = f_at_least(squared, f_all(MIN_INTENT_SQUARED));
    Floats length = f_sqrt(f_max(squared, f_all(MIN_INTENT_SQUARED)));
    Floats direction_x = f_div(x, length), direction_y = f_div(y, length);
    f_store(block->facing_x + i, f_choose(moving, direction_x, f_load(block->facing_x + i)));
    f_store(block->facing_y + i, f_choose(moving, direction_y, f_load(block->facing_y + i)));
    Floats too_long = f_greater(squared, f_all(1.0f));
    f_store(wanted_x + i, f_choose(too_long, direction_x, x));
    f_store(wanted_y + i, f_choose(too_long, direction_y, y));
    f_store(has_intent + i, moving);
}

AVX2 ALWAYS_INLINE void accelerate_eight(const Tables *tables, Block *block, int i,
                                         const int32_t *around, Floats wanted_x, Floats wanted_y,
                                         Floats moving, Floats dt, int surfaces) {
    Ints surface = i_and(_mm256_srli_epi32(i_load(around + i), 8), i_all(0xFF));
    Floats speed = on_surface(block->speed + i, tables->speed_factor, surface, surfaces);
    Floats rate = f_choose(
        moving, on_surface(block->acceleration + i, tables->acceleration_factor, surface, surfaces),
        on_surface(block->friction + i, tables->friction_factor, surface, surfaces));
    speed = f_and(moving, speed);
    Floats target_x = f_mul(wanted_x, speed), target_y = f_mul(wanted_y, speed);
    Floats change = f_mul(rate, dt);
    Floats vx = f_load(block->vx + i), vy = f_load(block->vy + i);
    Floats gap_x = f_sub(target_x, vx), gap_y = f_sub(target_y, vy);
    Floats distance = f_sqrt(f_add(f_mul(gap_x, gap_x), f_mul(gap_y, gap_y)));
    Floats share = f_div(change, distance), short_of_it = f_greater(distance, change);
    vx = f_choose(short_of_it, f_add(vx, f_mul(gap_x, share)), target_x);
    vy = f_choose(short_of_it, f_add(vy, f_mul(gap_y, share)), target_y);
    f_store(block->vx + i, f_and(vx, f_at_least(f_abs(vx), f_all(MIN_SPEED))));
    f_store(block->vy + i, f_and(vy, f_at_least(f_abs(vy), f_all(MIN_SPEED))));
}

/* first + 2 * last tells apart the six runs of lanes among -1, 0 and 1, and indexes `masks`. */
#define LANE_MASKS(before, middle, after)                                          \
    _mm256_setr_epi32(middle, before | middle | after, middle | after, after, 0, before, 0, \
                      before | middle)

AVX2 ALWAYS_INLINE Ints lanes_between(Ints low, Ints high, Ints masks) {
    Ints last = i_cell(high);
    return _mm256_permutevar8x32_epi32(masks, i_add(i_add(i_cell(low), last), last));
}

/* Returns a bit for each body that it moved. */
AVX2 ALWAYS_INLINE int walk_eight(Block *block, int i, Ints around, Floats move_scale) {
    const Ints column_masks = LANE_MASKS(LEFT, CENTRE_COLUMN, RIGHT);
    const Ints row_masks = LANE_MASKS(ABOVE, CENTRE_ROW, BELOW);
    const Ints last_step = i_all(UNIT - 1);
    Ints x = i_load(block->x + i), y = i_load(block->y + i), half = i_load(block->half + i);
    Floats vx = f_load(block->vx + i), vy = f_load(block->vy + i);
    Ints dx = to_ints(f_mul(vx, move_scale)), dy = to_ints(f_mul(vy, move_scale));
    /* Unsigned, because a move too long for 32 bits converts to the smallest integer. */
    Ints too_far = _mm256_srli_epi32(i_add(_mm256_max_epu32(i_abs(dx), i_abs(dy)), half), SHIFT);

    Ints in_x = i_and(x, last_step), in_y = i_and(y, last_step), inner = i_add(half, i_all(-1));
    Ints left = i_sub(in_x, half), right = i_add(in_x, inner);
    Ints top = i_sub(in_y, half), bottom = i_add(in_y, inner);
    Ints columns = lanes_between(left, right, column_masks);
    Ints rows = lanes_between(top, bottom, row_masks);
    Ints end_columns = lanes_between(i_add(left, dx), i_add(right, dx), column_masks);
    Ints end_rows = lanes_between(i_add(top, dy), i_add(bottom, dy), row_masks);
    Ints ahead_x = i_and(around, i_unless(columns, end_columns));
    Ints ahead_y = i_and(around, i_unless(rows, end_rows));
    Ints beside_x = i_and(ahead_x, rows), beside_y = i_and(ahead_y, columns);
    Ints go_x = i_is_zero(i_and(beside_x, end_rows)), go_y = i_is_zero(i_and(beside_y, end_columns));
    Ints doubt = i_or(i_and(go_x, i_or(beside_x, i_and(go_y, i_and(ahead_x, end_rows)))),
                      i_and(go_y, beside_y));
    Ints done = i_is_zero(i_or(doubt, too_far));

    /* Flush is -left when going back, and last_step - right when going forward. */
    Ints flush_x = i_choose(dx, i_sub(half, in_x), i_sub(last_step, right));
    Ints flush_y = i_choose(dy, i_sub(half, in_y), i_sub(last_step, bottom));
    i_store(block->x + i, i_add(x, i_and(done, i_choose(go_x, dx, flush_x))));
    i_store(block->y + i, i_add(y, i_and(done, i_choose(go_y, dy, flush_y))));
    i_store(block->vx + i, i_unless(i_unless(go_x, done), as_ints(vx)));
    i_store(block->vy + i, i_unless(i_unless(go_y, done), as_ints(vy)));
    return i_bits(done);
}

/* Short loops keep several long square roots and gathers in flight at once. */
AVX2 ALWAYS_INLINE void steer_block(const Tables *tables, Block *block, const float *intents,
                                    int count, float dt, int32_t *around, int surfaces) {
    float wanted_x[BLOCK], wanted_y[BLOCK], has_intent[BLOCK];
    Ints strides = i_all(tables->width << 16 | 1);
    for (int i = 0; i < count; i += 8) {
        look_around_eight(tables, block, i, strides, around);
        aim_eight(block, i, intents, wanted_x, wanted_y, has_intent);
    }
    for (int i = 0; i < count; i += 8)
        accelerate_eight(tables, block, i, around, f_load(wanted_x + i), f_load(wanted_y + i),
                         f_load(has_intent + i), f_all(dt), surfaces);
}

/* `upcoming` is the block to fetch into the cache meanwhile. */
AVX2 static int avx2_walk(const Tables *tables, Block *block, const Block *upcoming,
                          const float *intents, int count, float dt, int32_t *left_over) {
    int32_t around[BLOCK];
    uint8_t is_left[BLOCK / 8] = {0};
    int left_count = 0;
    if (tables->surface_count == 0)
        steer_block(tables, block, intents, count, dt, around, NO_SURFACES);
    else if (tables->surface_count <= 8)
        steer_block(tables, block, intents, count, dt, around, FEW_SURFACES);
    else
        steer_block(tables, block, intents, count, dt, around, MANY_SURFACES);

    const char *ahead = (const char *)upcoming;
    for (int i = 0; i < count; i += 8) {
        for (int line = 0; line < 5; line++, ahead += 64) _mm_prefetch(ahead, _MM_HINT_T1);
        is_left[i >> 3] = (uint8_t)~walk_eight(block, i, i_load(around + i), f_all(dt * UNIT));
    }
    for (int i = 0; i < count; i += 64)
        for (uint64_t flags = read_word(is_left + i / 8); flags; flags &= flags - 1)
            left_over[left_count++] = i + trailing_zeros(flags);
    return left_count;
}

#else
#define avx2_walk(tables, block, upcoming, intents, count, dt, left_over) 0
#endif

#endif
