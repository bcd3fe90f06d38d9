/** Runs call sequences on a program, survives what they do, and shows them to oracles. */
package tasseo.explorer.running;
