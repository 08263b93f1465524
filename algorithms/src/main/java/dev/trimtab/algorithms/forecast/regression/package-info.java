/** Forests, boosted trees and linear models on lags and the calendar: trained in Smile. */
package dev.trimtab.algorithms.forecast.regression;
