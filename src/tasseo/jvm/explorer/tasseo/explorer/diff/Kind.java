package tasseo.explorer.diff;

/** The ways in which two answers differ. */
enum Kind {
    RESULT,
    /** The same items in a set or a map whose order was defined. */
    ORDER,
    /** The same letters in another order, which may be that of a hash table. */
    PERMUTATION,
    /** It returned, and now throws. */
    THROWS,
    /** It threw, and now returns. */
    RETURNS,
    EXCEPTION,
    MESSAGE,
    HANG
}
