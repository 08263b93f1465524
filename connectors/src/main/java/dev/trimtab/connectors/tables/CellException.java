package dev.trimtab.connectors.tables;

/** What is wrong with a cell. {@link Row} puts the file, line, column and text before it. */
final class CellException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The problem is the rest of a sentence about the cell, such as "is negative." */
  CellException(String problem) {
    super(problem);
  }
}
