/** Finds the calls that are worth a test, and says what can be asserted of each. */
package tasseo.explorer.testgen;
