# Steps a run of bodies, block by block. Each kernel hands what it cannot finish to the next.

cdef enum Kernel:
    # In the order of KERNELS.
    SCALAR_KERNEL, PORTABLE_KERNEL, AVX2_KERNEL

cdef struct Step:
    const Tables* tables
    Block* blocks
    Py_ssize_t count
    Intents intents
    Verdict verdict
    Kernel kernel
    float dt


cdef inline void steer_body(
    const Tables* tables, Block* block, int i, const float* intents, float dt
) noexcept nogil:
    cdef float speed = block.speed[i]
    cdef float acceleration = block.acceleration[i], friction = block.friction[i]
    cdef int surface
    if tables.surface_count and block.half[i] > 0:
        surface = tables.around[(block.y[i] >> SHIFT) * tables.width + (block.x[i] >> SHIFT)] >> 8
        speed *= tables.speed_factor[surface]
        acceleration *= tables.acceleration_factor[surface]
        friction *= tables.friction_factor[surface]
    steer(block, i, intents[2 * i], intents[2 * i + 1], speed, acceleration, friction, dt)


cdef inline void move_body(const Tables* tables, Block* block, int i, float dt) noexcept nogil:
    cdef float scale = dt * <float>UNIT
    cdef float dx = block.vx[i] * scale, dy = block.vy[i] * scale
    cdef Swept end = Swept(block.x[i], block.y[i], True, True)
    # Moves are finite unless another thread rewrote the intents after they were screened.
    if block.half[i] > 0 and isfinite(dx) and isfinite(dy):
        end = sweep_box(tables, end.x, end.y, block.half[i], round_even(dx), round_even(dy))
    block.x[i], block.y[i] = end.x, end.y
    block.vx[i] = 0 if end.hit_x else block.vx[i]
    block.vy[i] = 0 if end.hit_y else block.vy[i]


cdef void step_block(const Step* step, Py_ssize_t start) noexcept nogil:
    cdef float scratch[2 * BLOCK]
    cdef int32_t left_over[BLOCK + 8]
    cdef Block* block = step.blocks + start // BLOCK
    cdef int count = <int>min(step.count - start, <Py_ssize_t>BLOCK)
    cdef int i, left_count = 0, in_vectors = 0 if step.kernel == SCALAR_KERNEL else count & ~7
    cdef const float* intents = narrow_intents(&step.intents, step.verdict, start, count, scratch)
    if in_vectors and step.kernel == AVX2_KERNEL:
        left_count = avx2_walk(
            step.tables, block, block + (start + BLOCK < step.count),
            intents, in_vectors, step.dt, left_over,
        )
    elif in_vectors:
        left_count = portable_walk(step.tables, block, intents, in_vectors, step.dt, left_over)
    for i in range(in_vectors, count):
        steer_body(step.tables, block, i, intents, step.dt)
        left_over[left_count] = i
        left_count += 1
    # Below three bodies, eight lanes cost more than they save.
    if step.kernel == AVX2_KERNEL and left_count >= 3:
        left_count = avx2_sweep(step.tables, block, left_over, left_count, step.dt)
    for i in range(left_count):
        move_body(step.tables, block, left_over[i], step.dt)


cdef int screen_run(const void* job, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef const Step* step = <const Step*>job
    return screen_intents(&step.intents, start, end - start, step.kernel == AVX2_KERNEL)


cdef int step_run(const void* job, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    while start < end:
        step_block(<const Step*>job, start)
        start += BLOCK
    return 0
