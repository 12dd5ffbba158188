# Reads intents from a float32 or float64 array of any strides, without allocating.

cdef double MAX_INTENT = units.MAX_INTENT

cdef enum Verdict:
    ORDINARY, HUGE_VALUES, NOT_FINITE

cdef struct Intents:
    const char* data
    ptrdiff_t row_stride, column_stride
    bint are_doubles
    bint packed     # aligned, with no gaps


cdef inline bint is_readable(object array, Py_ssize_t count) noexcept:
    if not cnp.PyArray_Check(array):
        return False
    cdef int kind = cnp.PyArray_TYPE(<cnp.ndarray>array)
    return (
        (kind == cnp.NPY_FLOAT32 or kind == cnp.NPY_FLOAT64)
        and cnp.PyArray_ISNOTSWAPPED(<cnp.ndarray>array)
        and cnp.PyArray_NDIM(<cnp.ndarray>array) == 2
        and cnp.PyArray_DIM(<cnp.ndarray>array, 0) == count
        and cnp.PyArray_DIM(<cnp.ndarray>array, 1) == 2
    )


cdef inline Intents intents_of(cnp.ndarray array) noexcept:
    return Intents(
        <const char*>cnp.PyArray_DATA(array),
        cnp.PyArray_STRIDE(array, 0),
        cnp.PyArray_STRIDE(array, 1),
        cnp.PyArray_TYPE(array) == cnp.NPY_FLOAT64,
        cnp.PyArray_ISCARRAY_RO(array),
    )


cdef inline double intent_at(const Intents* intents, Py_ssize_t row, int column) noexcept nogil:
    cdef const char* at = intents.data + row * intents.row_stride + column * intents.column_stride
    cdef double wide
    cdef float narrow
    if intents.are_doubles:
        memcpy(&wide, at, sizeof(wide))
        return wide
    memcpy(&narrow, at, sizeof(narrow))
    return narrow


cdef inline Verdict screen_intents(
    const Intents* intents, Py_ssize_t start, Py_ssize_t count, bint use_avx2
) noexcept nogil:
    cdef const char* first = intents.data + start * intents.row_stride
    cdef Verdict verdict = ORDINARY
    cdef Py_ssize_t row
    cdef double x, y
    if intents.packed and count >= 8 and not (
        avx2_any_extreme(first, 2 * count, intents.are_doubles)
        if use_avx2
        else portable_any_extreme(first, 2 * count, intents.are_doubles)
    ):
        return ORDINARY
    for row in range(start, start + count):
        x, y = fabs(intent_at(intents, row, 0)), fabs(intent_at(intents, row, 1))
        if not (x <= MAX_INTENT and y <= MAX_INTENT):
            if not (isfinite(x) and isfinite(y)):
                return NOT_FINITE
            verdict = HUGE_VALUES
    return verdict


cdef inline const float* narrow_intents(
    const Intents* intents, Verdict verdict, Py_ssize_t start, int count, float* scratch
) noexcept nogil:
    """Return `count` float32 pairs, in place if they can be read so, or else in `scratch`."""
    cdef const char* first = intents.data + start * intents.row_stride
    cdef double x, y, largest
    cdef int i
    if intents.packed and verdict == ORDINARY:
        if not intents.are_doubles:
            return <const float*>first
        for i in range(2 * count):
            scratch[i] = <float>(<const double*>first)[i]
        return scratch
    for i in range(count):
        x, y = intent_at(intents, start + i, 0), intent_at(intents, start + i, 1)
        largest = max(fabs(x), fabs(y))
        if largest > MAX_INTENT:
            x, y = x / largest, y / largest
        scratch[2 * i], scratch[2 * i + 1] = <float>x, <float>y
    return scratch
