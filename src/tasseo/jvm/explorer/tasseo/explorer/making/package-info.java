/** Makes up call sequences while they run: new ones, and variations of those that did well. */
package tasseo.explorer.making;
