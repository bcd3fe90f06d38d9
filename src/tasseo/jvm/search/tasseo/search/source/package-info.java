/** Writing a program as Java that a person would write. */
package tasseo.search.source;
