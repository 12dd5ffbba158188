/* Turns one body's intent into its velocity and facing.
 *
 * plain/steering.py and avx2_walk.h do the same float32 operations in the same order.
 */
#ifndef PERIPLE_STEER_H
#define PERIPLE_STEER_H

#include "layout.h"

/* In a loop that must vectorise, GCC would turn a run of ?: on one condition back into branches. */
ALWAYS_INLINE float masked_choice(int condition, float yes, float no) {
    uint32_t mask = 0u - (uint32_t)condition;
    uint32_t bits = (float_bits(&yes) & mask) | (float_bits(&no) & ~mask);
    memcpy(&yes, &bits, sizeof yes);
    return yes;
}

#define choose(condition, yes, no) \
    (in_vector ? masked_choice(condition, yes, no) : (condition) ? (yes) : (no))

ALWAYS_INLINE void steer(Block *block, int i, float intent_x, float intent_y, float speed,
                         float acceleration, float friction, float dt, int in_vector) {
    float squared = intent_x * intent_x + intent_y * intent_y;
    int moving = squared >= MIN_INTENT_SQUARED;
    float length = sqrtf(squared);
    float direction_x = intent_x / length, direction_y = intent_y / length;
    block->facing_x[i] = choose(moving, direction_x, block->facing_x[i]);
    block->facing_y[i] = choose(moving, direction_y, block->facing_y[i]);

    float wanted_speed = choose(moving, speed, 0.0f);
    float target_x = choose(squared > 1.0f, direction_x, intent_x) * wanted_speed;
    float target_y = choose(squared > 1.0f, direction_y, intent_y) * wanted_speed;
    float change = choose(moving, acceleration, friction) * dt;
    float vx = block->vx[i], vy = block->vy[i];
    float gap_x = target_x - vx, gap_y = target_y - vy;
    float distance = sqrtf(gap_x * gap_x + gap_y * gap_y);
    float share = change / distance;
    vx = choose(distance > change, vx + gap_x * share, target_x);
    vy = choose(distance > change, vy + gap_y * share, target_y);
    block->vx[i] = choose(fabsf(vx) >= MIN_SPEED, vx, 0.0f);
    block->vy[i] = choose(fabsf(vy) >= MIN_SPEED, vy, 0.0f);
}

#undef choose

#endif
