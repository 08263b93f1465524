package dev.trimtab.connectors.fits;

/**
 * Something that was left out while the rest went on.
 *
 * @param what a file, or scans
 * @param reason a sentence that goes on from {@code what} and a colon
 * @param lost the pairs and lone halves of pairs among it, each of which was observed to give a
 *     spectrum; 0 for what never would, such as maps, cross products and copies
 */
public record Skip(String what, String reason, int lost) {
  @Override
  public String toString() {
    return what + ": " + reason;
  }
}
