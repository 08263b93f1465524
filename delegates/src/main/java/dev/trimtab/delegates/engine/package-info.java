/** Joins the loop to Camunda and Spring. No other package imports either. */
package dev.trimtab.delegates.engine;
