/** The calls that are woven into a program's bytecode, and what they tell the search. */
package tasseo.explorer.probes;
