/** Each rule and cost of the model, in a form that is evaluated for one move at a time. */
package dev.trimtab.algorithms.placement.terms;
