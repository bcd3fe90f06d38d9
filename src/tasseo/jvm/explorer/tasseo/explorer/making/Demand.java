package tasseo.explorer.making;

/**
 * What a value is made for.
 *
 * @param depth how many other values are waiting for this one
 * @param words the constants of the operation that will get it
 * @param subject the receiver of that call, or null
 */
record Demand(int depth, Words words, Object subject) {
    Demand deeper() {
        return new Demand(depth + 1, words, subject);
    }
}
