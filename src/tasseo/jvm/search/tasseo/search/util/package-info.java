/** Small tools that know nothing of programs. */
package tasseo.search.util;
