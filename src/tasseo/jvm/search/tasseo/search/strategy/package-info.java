/** The strategies and their schedule. */
package tasseo.search.strategy;
