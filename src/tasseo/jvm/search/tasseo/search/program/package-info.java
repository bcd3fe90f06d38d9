/** Programs as trees, the components that they call, and their interpreter. */
package tasseo.search.program;
