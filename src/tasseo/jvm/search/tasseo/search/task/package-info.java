/** The user's task, and running a program on its examples. */
package tasseo.search.task;
