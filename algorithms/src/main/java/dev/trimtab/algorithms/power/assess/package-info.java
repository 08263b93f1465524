/** From readings to what the planners need: forecasts, power curves and each VM's load. */
package dev.trimtab.algorithms.power.assess;
