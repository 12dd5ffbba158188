# cython: language_level=3, auto_pickle=False
"""The least that moving bodies can cost: `position += velocity * dt`, with no walls."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free


cdef class Floor:
    cdef double* positions
    cdef double* velocities
    cdef Py_ssize_t size

    def __cinit__(self, Py_ssize_t count):
        cdef Py_ssize_t i
        self.size = 2 * count
        self.positions = <double*>PyMem_Calloc(count, 4 * sizeof(double))
        if not self.positions:
            raise MemoryError()
        self.velocities = self.positions + self.size
        for i in range(self.size):
            self.velocities[i] = i % 3 - 1

    def __dealloc__(self):
        PyMem_Free(self.positions)

    def step(self, intents, double dt):
        cdef Py_ssize_t i
        for i in range(self.size):
            self.positions[i] += self.velocities[i] * dt
