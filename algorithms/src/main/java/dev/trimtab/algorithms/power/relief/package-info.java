/** The default way to cool hosts: by what each would draw in many possible futures. */
package dev.trimtab.algorithms.power.relief;
