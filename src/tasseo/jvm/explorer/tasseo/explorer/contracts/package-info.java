/**
 * The JVM's half of {@code tasseo infer}: it samples values at each method, tests claims there, and
 * finds out which claims notice a planted slip. {@code inference/watching.py} is the other half.
 */
package tasseo.explorer.contracts;
