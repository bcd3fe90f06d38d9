/** Stochastic local search from sketches. */
package tasseo.search.local;
