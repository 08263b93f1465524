package dev.trimtab.connectors.fits;

/**
 * Something that was left out while the rest went on.
 *
 * @param what a file, or scans
 * @param reason a sentence that goes on from {@code what} and a colon
 * @param loss whether spectra are missing for it: true of a pair, a lone half of one, zeroed rows
 *     and an unreadable file; false of what would never give any, such as maps and copies
 */
public record Skip(String what, String reason, boolean loss) {
  @Override
  public String toString() {
    return what + ": " + reason;
  }
}
