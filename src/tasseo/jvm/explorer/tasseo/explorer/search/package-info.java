/** The loop: what to try next, what to keep, when to stop, and how to shrink a witness. */
package tasseo.explorer.search;
