/** Bottom-up enumeration of expressions, one for each distinct column of values. */
package tasseo.search.enumeration;
