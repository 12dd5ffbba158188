/* Steps the bodies that stay among the 3x3 cells around their centre, in plain C that compilers
 * vectorise for SSE2 and NEON.
 *
 * An axis is surely stopped if it enters a blocking cell in a lane that the box covers from start
 * to end. It is surely free if it enters none in any lane that the box can reach. Anything between
 * depends on timing, and is left over for the exact sweep, with the fast and the large bodies.
 */
#ifndef PERIPLE_PORTABLE_WALK_H
#define PERIPLE_PORTABLE_WALK_H

#include "steer.h"

/* Rounds half to even below 2^22. Unlike rintf, it vectorises on SSE2. */
ALWAYS_INLINE int32_t round_short_move(float move) {
    float shifted = move + 12582912.0f;
    int32_t bits;
    memcpy(&bits, &shifted, sizeof bits);
    return bits - 0x4B400000;
}

/* The neighbours in the lanes that a box covers. `offset` is its centre within the middle lane. */
ALWAYS_INLINE int32_t lanes_covered(int32_t offset, int32_t half, int32_t before, int32_t middle,
                                    int32_t after) {
    int32_t low = offset - half, high = offset + half;
    return (-(low < 0) & before) | (-(high > 0) & -(low < UNIT) & middle) |
           (-(high > UNIT) & after);
}

/* Returns 1 if the body is left over, and then leaves it where it was. */
ALWAYS_INLINE int32_t walk(Block *__restrict block, int i, int32_t around, float move_scale) {
    int32_t x = block->x[i], y = block->y[i], half = block->half[i];
    float vx = block->vx[i], vy = block->vy[i];
    float move_x = vx * move_scale, move_y = vy * move_scale;
    float room = (float)(UNIT - 1 - half);
    int32_t near_by = (fabsf(move_x) <= room) & (fabsf(move_y) <= room);
    int32_t dx = round_short_move(near_by ? move_x : 0.0f);
    int32_t dy = round_short_move(near_by ? move_y : 0.0f);
    int32_t in_x = x & (UNIT - 1), in_y = y & (UNIT - 1);

    int32_t columns = lanes_covered(in_x, half, LEFT, CENTRE_COLUMN, RIGHT);
    int32_t rows = lanes_covered(in_y, half, ABOVE, CENTRE_ROW, BELOW);
    int32_t end_columns = lanes_covered(in_x + dx, half, LEFT, CENTRE_COLUMN, RIGHT);
    int32_t end_rows = lanes_covered(in_y + dy, half, ABOVE, CENTRE_ROW, BELOW);
    int32_t ahead_x = around & end_columns & ~columns, ahead_y = around & end_rows & ~rows;
    int32_t go_x = -((ahead_x & rows & end_rows) == 0);
    int32_t go_y = -((ahead_y & columns & end_columns) == 0);
    int32_t doubt = (go_x & ahead_x & (rows | (go_y & end_rows))) |
                    (go_y & ahead_y & (columns | (go_x & end_columns)));
    int32_t done = -(near_by & (doubt == 0));

    int32_t flush_x = (dx > 0 ? UNIT - half : half) - in_x;
    int32_t flush_y = (dy > 0 ? UNIT - half : half) - in_y;
    block->x[i] = x + (done & ((go_x & dx) | (~go_x & flush_x)));
    block->y[i] = y + (done & ((go_y & dy) | (~go_y & flush_y)));
    block->vx[i] = (done & ~go_x) ? 0.0f : vx;
    block->vy[i] = (done & ~go_y) ? 0.0f : vy;
    return done + 1;
}

/* Steers `count` bodies, a multiple of 8, and moves most. Lists the rest and returns how many. */
static int portable_walk(const Tables *__restrict tables, Block *__restrict block,
                         const float *__restrict intents, int count, float dt,
                         int32_t *__restrict left_over) {
    int32_t around[BLOCK];
    uint8_t is_left[BLOCK];
    int left_count = 0;
    for (int i = 0; i < count; i++)
        around[i] = (block->y[i] >> SHIFT) * tables->width + (block->x[i] >> SHIFT);
    for (int i = 0; i < count; i++) around[i] = tables->around[around[i]];

    if (tables->surface_count) {
        float speed[BLOCK], acceleration[BLOCK], friction[BLOCK];
        for (int i = 0; i < count; i++) {
            speed[i] = tables->speed_factor[around[i] >> 8];
            acceleration[i] = tables->acceleration_factor[around[i] >> 8];
            friction[i] = tables->friction_factor[around[i] >> 8];
        }
        for (int i = 0; i < count; i++)
            steer(block, i, intents[2 * (size_t)i], intents[2 * (size_t)i + 1],
                  block->speed[i] * speed[i], block->acceleration[i] * acceleration[i],
                  block->friction[i] * friction[i], dt);
    } else {
        for (int i = 0; i < count; i++)
            steer(block, i, intents[2 * (size_t)i], intents[2 * (size_t)i + 1], block->speed[i],
                  block->acceleration[i], block->friction[i], dt);
    }

    for (int i = 0; i < count; i++) is_left[i] = (uint8_t)walk(block, i, around[i], dt * UNIT);
    for (int i = 0; i < count; i += 8)
        for (uint64_t flags = read_word(is_left + i); flags; flags &= flags - 1)
            left_over[left_count++] = i + trailing_zeros(flags) / 8;
    return left_count;
}

#endif
