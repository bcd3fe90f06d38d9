/** Loops, whose turns are laid out as rows so that a body is found like any expression. */
package tasseo.search.loop;
