package dev.trimtab.connectors.fits;

/**
 * Something that was left out while the rest went on.
 *
 * @param what a file, or scans
 * @param reason a sentence that goes on from {@code what} and a colon
 */
public record Skip(String what, String reason) {
  @Override
  public String toString() {
    return what + ": " + reason;
  }
}
