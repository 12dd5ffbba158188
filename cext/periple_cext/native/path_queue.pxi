# The cells that a path search has reached, and the queue of those to expand.
#
# Both grow with the search and not with the grid, and each search has its own, so that threads can
# search one grid at once. A cell's key is row << 16 | column.

cdef enum:
    NO_CELL = -1
    FIRST_CAPACITY_BITS = 10

cdef struct Node:
    int32_t key, parent
    int64_t cost

cdef struct Entry:
    int64_t estimate, cost
    int32_t key

cdef struct Frontier:
    Node* nodes     # an open-addressed hash table, at most half full
    int node_bits
    size_t node_count
    Entry* heap
    size_t heap_size, heap_capacity
    bint out_of_memory


cdef inline Node* slot_of(const Frontier* frontier, int32_t key) noexcept nogil:
    cdef uint32_t slot = <uint32_t>key * 2654435769U >> (32 - frontier.node_bits)
    while frontier.nodes[slot].key != key and frontier.nodes[slot].key != NO_CELL:
        slot = (slot + 1) & ((1U << frontier.node_bits) - 1)
    return frontier.nodes + slot


cdef bint grow_nodes(Frontier* frontier) noexcept nogil:
    cdef Node* old = frontier.nodes
    cdef size_t i, old_size = (<size_t>1 << frontier.node_bits) if old else 0
    cdef int bits = frontier.node_bits + 2 if old else FIRST_CAPACITY_BITS
    cdef Node* nodes = <Node*>calloc(<size_t>1 << bits, sizeof(Node))
    if not nodes:
        return False
    memset(nodes, 0xFF, sizeof(Node) << bits)
    frontier.nodes, frontier.node_bits = nodes, bits
    for i in range(old_size):
        if old[i].key != NO_CELL:
            slot_of(frontier, old[i].key)[0] = old[i]
    free(old)
    return True


cdef bint grow_heap(Frontier* frontier) noexcept nogil:
    cdef size_t capacity = 2 * frontier.heap_capacity + (1 << FIRST_CAPACITY_BITS)
    cdef Entry* heap = <Entry*>realloc(frontier.heap, capacity * sizeof(Entry))
    if not heap:
        return False
    frontier.heap, frontier.heap_capacity = heap, capacity
    return True


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    """A total order, so that both back ends pick the same of several shortest paths."""
    if a.estimate != b.estimate:
        return a.estimate < b.estimate
    return a.cost > b.cost if a.cost != b.cost else a.key < b.key


cdef inline void sift_up(Entry* heap, size_t hole, Entry entry) noexcept nogil:
    while hole and precedes(&entry, heap + (hole - 1) // 2):
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = entry


cdef void offer(Frontier* frontier, int32_t parent, Entry entry) noexcept nogil:
    """Queue a cell, unless it has been reached as cheaply before."""
    cdef Node* node
    if (
        (frontier.node_count * 2 >= <size_t>1 << frontier.node_bits or not frontier.nodes)
        and not grow_nodes(frontier)
        or frontier.heap_size == frontier.heap_capacity and not grow_heap(frontier)
    ):
        frontier.out_of_memory = True
        return
    node = slot_of(frontier, entry.key)
    if node.key == NO_CELL:
        frontier.node_count += 1
    elif node.cost <= entry.cost:
        return
    node[0] = Node(entry.key, parent, entry.cost)
    sift_up(frontier.heap, frontier.heap_size, entry)
    frontier.heap_size += 1


cdef Entry take_best(Frontier* frontier) noexcept nogil:
    cdef Entry* heap = frontier.heap
    cdef Entry best = heap[0]
    cdef size_t hole = 0, child = 1, size = frontier.heap_size - 1
    frontier.heap_size = size
    # Sinking the hole to a leaf takes one comparison a level, and none of them branches.
    while child < size:
        child += precedes(heap + child + 1, heap + child) & (child + 1 < size)
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    sift_up(heap, hole, heap[size])
    return best
