/** Oracles for what may be a bug. {@code tasseo/findings} then weighs it against the sources. */
package tasseo.explorer.findings;
