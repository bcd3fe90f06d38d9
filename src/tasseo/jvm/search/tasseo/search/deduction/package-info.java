/** Working backward from a goal to smaller goals that a bank can meet. */
package tasseo.search.deduction;
