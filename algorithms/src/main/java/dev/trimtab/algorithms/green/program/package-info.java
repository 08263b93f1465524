/** The default green method: a linear program over a rolling horizon. */
package dev.trimtab.algorithms.green.program;
