/** Java's types and values, as the search compares, copies and writes them. */
package tasseo.search.value;
