/** Runs the Java that was printed, as compiled by javac, on classes without probes. */
package tasseo.explorer.replay;
