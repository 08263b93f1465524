package dev.trimtab.algorithms.spectra;

/** A spectrum cannot be made as asked. The message names the cause and what to give. */
public final class CalibrationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CalibrationException(String message) {
    super(message);
  }
}
