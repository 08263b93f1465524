package dev.trimtab.algorithms.green.program;

/** What all parts of one epoch's program share. */
record Frame(LinearProgram program, Periods periods, Tariff tariff) {}
