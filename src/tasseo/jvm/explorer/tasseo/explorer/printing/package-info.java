/** Call sequences as short Java that compiles. */
package tasseo.explorer.printing;
