/** LSTMs that read a load or its modes. Start at {@link LstmForecaster}. */
package dev.trimtab.algorithms.forecast.lstm;
