/** Running each sequence on two versions of a program, to find one on which they differ. */
package tasseo.explorer.diff;
