/** The components and constants that one task may use, and what each costs. */
package tasseo.search.library;
