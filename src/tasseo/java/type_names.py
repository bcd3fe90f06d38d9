"""The primitive types and the JDK's everyday classes, in groups, by their simple names."""

BITS = {"byte": 8, "short": 16, "char": 16, "int": 32, "long": 64}
PRIMITIVES = frozenset({*BITS, "boolean", "float", "double"})
BOXES = {
    "Boolean": "boolean",
    "Byte": "byte",
    "Character": "char",
    "Short": "short",
    "Integer": "int",
    "Long": "long",
    "Float": "float",
    "Double": "double",
}
BOX_OF = {primitive: box for box, primitive in BOXES.items()}
LISTS = frozenset({"List", "ArrayList", "LinkedList", "Vector", "Stack"})
# Collections whose order of iteration is the order that the program gave them.
ORDERED = LISTS | {"Deque", "ArrayDeque"}
SETS = frozenset({"Set", "HashSet", "LinkedHashSet", "SortedSet", "NavigableSet", "TreeSet"})
COLLECTIONS = ORDERED | SETS | {"Collection", "Queue", "PriorityQueue"}
MAPS = frozenset(
    {"Map", "HashMap", "LinkedHashMap", "SortedMap", "NavigableMap", "TreeMap", "ConcurrentHashMap"}
)
TEXTS = frozenset({"String", "StringBuilder", "StringBuffer"})
