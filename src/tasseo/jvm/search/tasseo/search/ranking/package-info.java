/** The programs found so far, and which of them is likeliest to be meant. */
package tasseo.search.ranking;
