# What Bodies builds on. bodies.py owns the storage and makes every change other than a step.

cdef double MAX_DT = units.MAX_DT
cdef int POSITION_FIELD = units.X

cdef enum:
    # A smaller step is over sooner than the GIL could be handed on.
    BODIES_WORTH_THE_GIL = 2048

KERNELS = ("scalar", "portable", "avx2") if avx2_available() else ("scalar", "portable")


cdef class BodiesCore:
    cdef GridCore ground
    cdef cnp.ndarray storage
    cdef Block* blocks
    cdef const Traits** traits
    cdef Py_ssize_t count
    cdef Crew crew
    cdef bint stepping
    cdef bint edited            # so any body may overlap a wall
    cdef bint any_stuck
    cdef uint64_t revision      # of the grid, when overlaps were last looked for
    cdef public int _threads, _kernel

    def __cinit__(self):
        self.crew.guard, self.crew.finished = PyThread_allocate_lock(), PyThread_allocate_lock()
        if not (self.crew.guard and self.crew.finished):
            raise MemoryError()

    def __init__(self, GridCore grid not None):
        self._begin_edit()
        require_around(&grid.tables)
        require_lines(&grid.tables)
        self.ground, self.count = grid, 0
        self._threads, self._kernel = 1, len(KERNELS) - 1

    def __dealloc__(self):
        free(self.traits)
        if self.crew.guard:
            PyThread_free_lock(self.crew.guard)
        if self.crew.finished:
            PyThread_free_lock(self.crew.finished)

    def __len__(self):
        return self.count

    def step(self, intents, double dt):
        """Advance every body by `dt` seconds, steered by (n, 2) `intents`."""
        cdef Step step
        if not (isfinite(dt) and dt >= 0):
            raise ValueError("dt must be finite and not negative")
        # A loop, since another thread may add bodies while the intents are being converted.
        while not is_readable(intents, self.count):
            intents = arguments.pairs("intents", intents, self.count)
        self.require_idle()
        if not self.count:
            return
        step.tables, step.blocks, step.count = &self.ground.tables, self.blocks, self.count
        step.intents, step.dt = intents_of(<cnp.ndarray>intents), <float>min(dt, MAX_DT)
        step.traits, step.kernel = self.traits, <Kernel>self._kernel
        if self.count < BODIES_WORTH_A_VECTOR and not self.may_overlap():
            step_few(&step)
        elif self.count < BODIES_WORTH_THE_GIL:
            self.advance(&step)
        else:
            self.stepping = True
            with nogil:
                self.advance(&step)
            self.stepping = False
        if step.verdict == NOT_FINITE:
            raise ValueError("intents must be finite, not NaN or infinite")

    @cython.final
    cdef inline bint may_overlap(self) noexcept nogil:
        return self.edited or self.revision != self.ground.revision

    @cython.final
    cdef inline void advance(self, Step* step) noexcept nogil:
        cdef int threads = <int>min(self._threads, step.count // BODIES_WORTH_A_THREAD)
        step.verdict = <Verdict>share_out(&self.crew, threads, screen_run, step, step.count)
        if step.verdict == NOT_FINITE:
            return
        if self.may_overlap():
            self.settle()
        if self.any_stuck:
            # Such a body may be off the grid, where the vector kernels must not look.
            step.kernel = SCALAR_KERNEL
        share_out(&self.crew, threads, step_run, step, step.count)

    @cython.final
    cdef void settle(self) noexcept nogil:
        """Free the bodies that overlap a wall, and mark those that fit nowhere."""
        cdef const Tables* tables = &self.ground.tables
        cdef uint64_t change, latest = self.ground.revision
        cdef int64_t half, left = INT64_MIN, top = INT64_MIN, right = INT64_MAX, bottom = INT64_MAX
        cdef int64_t least_stuck = INT64_MAX
        cdef Py_ssize_t body
        cdef Block* block
        cdef Cell cell
        cdef int i
        if not (self.edited or self.any_stuck) and latest - self.revision <= REMEMBERED_CHANGES:
            left, top, right, bottom = right, bottom, left, top
            for change in range(self.revision, latest):
                cell = self.ground.changes[change % REMEMBERED_CHANGES]
                left, right = min(left, cell.x * UNIT), max(right, (cell.x + 1) * UNIT)
                top, bottom = min(top, cell.y * UNIT), max(bottom, (cell.y + 1) * UNIT)
        for body in range(self.count):
            block, i = self.blocks + body // BLOCK, body % BLOCK
            half = abs(block.traits.half[i])
            if (
                (block.x[i] + half > left) & (block.x[i] - half < right)
                & (block.y[i] + half > top) & (block.y[i] - half < bottom)
            ):
                block.traits.half[i] = <int32_t>half
                if overlaps(tables, block.x[i], block.y[i], block.traits.half[i]) and (
                    half >= least_stuck
                    or not move_to_free_place(
                        tables, &block.x[i], &block.y[i], block.traits.half[i],
                        block.facing_x[i], block.facing_y[i],
                    )
                ):
                    block.traits.half[i] *= -1
                    least_stuck = min(least_stuck, half)
        if self.edited or self.any_stuck or least_stuck != INT64_MAX:
            self.share_traits()
        self.any_stuck = least_stuck != INT64_MAX
        self.edited, self.revision = False, latest

    @cython.final
    cdef void share_traits(self) noexcept nogil:
        """Let a run of like blocks read one copy: a large crowd waits on memory, not arithmetic."""
        cdef Py_ssize_t i
        for i in range((self.count + BLOCK - 1) // BLOCK):
            self.traits[i] = &self.blocks[i].traits
            if i and memcmp(self.traits[i], self.traits[i - 1], sizeof(Traits)) == 0:
                self.traits[i] = self.traits[i - 1]

    @cython.final
    cdef inline int require_idle(self) except -1:
        if self.stepping:
            raise RuntimeError("another thread is stepping these bodies")
        return 0

    def _begin_edit(self):
        self.require_idle()
        self.edited = True

    def _adopt(self, cnp.ndarray blocks not None, Py_ssize_t count):
        self._begin_edit()
        cdef void* traits = realloc(self.traits, (count // BLOCK + 1) * sizeof(Traits*))
        if not traits:
            raise MemoryError()
        self.traits = <const Traits**>traits
        self.storage, self.blocks, self.count = blocks, <Block*>cnp.PyArray_DATA(blocks), count

    def _pairs(self, int field):
        cdef cnp.ndarray result = new_pairs(self.count, cnp.NPY_FLOAT64)
        cdef double* out = <double*>cnp.PyArray_DATA(result)
        cdef const int32_t* whole
        cdef const float* real
        cdef Py_ssize_t i, block
        for block in range((self.count + BLOCK - 1) // BLOCK):
            whole = <int32_t*>(self.blocks + block) + field * BLOCK
            real = <const float*>whole
            for i in range(min(self.count - block * BLOCK, <Py_ssize_t>BLOCK)):
                if field == POSITION_FIELD:
                    out[0], out[1] = <double>whole[i] / UNIT, <double>whole[i + BLOCK] / UNIT
                else:
                    out[0], out[1] = real[i], real[i + BLOCK]
                out += 2
        cnp.PyArray_CLEARFLAGS(result, cnp.NPY_ARRAY_WRITEABLE)
        return result
