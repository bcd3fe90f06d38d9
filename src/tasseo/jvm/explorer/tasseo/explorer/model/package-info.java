/**
 * Call sequences as data, and the types and operations that they are made of. No code runs here.
 */
package tasseo.explorer.model;
