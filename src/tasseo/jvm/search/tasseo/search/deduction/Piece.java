package tasseo.search.deduction;

import tasseo.search.program.Candidate;

/**
 * An expression, and the part of the goal that it spells on each row.
 *
 * @param format the specifier that String.format writes it with, or null if it is only joined on
 */
record Piece(Candidate candidate, String format, String[] texts) {}
