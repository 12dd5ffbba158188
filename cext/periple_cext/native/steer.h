/* Turns one body's intent into its velocity and facing.
 *
 * plain/steering.py and avx2_walk.h do the same float32 operations in the same order. There is
 * no branch, so that a loop over this function vectorises.
 */
#ifndef PERIPLE_STEER_H
#define PERIPLE_STEER_H

#include "layout.h"

ALWAYS_INLINE void steer(Block *__restrict block, int i, float intent_x, float intent_y,
                         float speed, float acceleration, float friction, float dt) {
    float squared = intent_x * intent_x + intent_y * intent_y;
    int moving = squared >= MIN_INTENT_SQUARED;
    float length = sqrtf(moving ? squared : MIN_INTENT_SQUARED);
    float direction_x = intent_x / length, direction_y = intent_y / length;
    float facing_x = block->facing_x[i], facing_y = block->facing_y[i];
    block->facing_x[i] = moving ? direction_x : facing_x;
    block->facing_y[i] = moving ? direction_y : facing_y;

    float wanted_speed = moving ? speed : 0.0f;
    float target_x = (squared > 1.0f ? direction_x : intent_x) * wanted_speed;
    float target_y = (squared > 1.0f ? direction_y : intent_y) * wanted_speed;
    float change = (moving ? acceleration : friction) * dt;
    float vx = block->vx[i], vy = block->vy[i];
    float gap_x = target_x - vx, gap_y = target_y - vy;
    float distance = sqrtf(gap_x * gap_x + gap_y * gap_y);
    float share = change / distance;
    float closer_x = vx + gap_x * share, closer_y = vy + gap_y * share;
    vx = distance > change ? closer_x : target_x;
    vy = distance > change ? closer_y : target_y;
    block->vx[i] = fabsf(vx) >= MIN_SPEED ? vx : 0.0f;
    block->vy[i] = fabsf(vy) >= MIN_SPEED ? vy : 0.0f;
}

#endif
