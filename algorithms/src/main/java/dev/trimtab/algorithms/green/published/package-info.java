/** CGDP and GreenHadoop, as their papers describe them. */
package dev.trimtab.algorithms.green.published;
