# Shares a range of bodies among threads that last for one call.
#
# Threads claim small runs as they go, so one that starts late on a busy core delays little.
# Python's thread layer is used because it exists wherever Python does, which OpenMP does not.

cdef extern from "pythread.h" nogil:
    ctypedef void* PyThread_type_lock
    unsigned long PYTHREAD_INVALID_THREAD_ID
    unsigned long PyThread_start_new_thread(void (*function)(void*) noexcept nogil, void* argument)
    PyThread_type_lock PyThread_allocate_lock()
    void PyThread_free_lock(PyThread_type_lock lock)
    int PyThread_acquire_lock(PyThread_type_lock lock, int wait)
    void PyThread_release_lock(PyThread_type_lock lock)

cdef enum:
    RUN = 32 * BLOCK
    BODIES_WORTH_A_THREAD = 2 * RUN

ctypedef int (*Task)(const void* job, Py_ssize_t start, Py_ssize_t end) noexcept nogil

cdef struct Crew:
    PyThread_type_lock guard, finished
    Task task
    const void* job
    Py_ssize_t claimed, count
    int working, worst


cdef void work(void* shared) noexcept nogil:
    cdef Crew* crew = <Crew*>shared
    cdef Py_ssize_t start
    cdef int result = 0
    cdef bint last
    while True:
        PyThread_acquire_lock(crew.guard, True)
        crew.worst = max(crew.worst, result)
        start = crew.claimed
        if start >= crew.count:
            break
        crew.claimed += RUN
        PyThread_release_lock(crew.guard)
        result = crew.task(crew.job, start, min(start + RUN, crew.count))
    crew.working -= 1
    last = crew.working == 0
    PyThread_release_lock(crew.guard)
    if last:
        PyThread_release_lock(crew.finished)


cdef int share_out(
    Crew* crew, int threads, Task task, const void* job, Py_ssize_t count
) noexcept nogil:
    """Run `task` over all of range(count), and return the greatest of its results."""
    cdef int _
    if threads <= 1:
        return task(job, 0, count)
    crew.task, crew.job, crew.count = task, job, count
    crew.claimed, crew.worst, crew.working = 0, 0, threads
    PyThread_acquire_lock(crew.finished, True)
    for _ in range(threads - 1):
        if PyThread_start_new_thread(work, crew) == PYTHREAD_INVALID_THREAD_ID:
            work(crew)
    work(crew)
    PyThread_acquire_lock(crew.finished, True)
    PyThread_release_lock(crew.finished)
    return crew.worst
