package dev.trimtab.connectors.bmc;

/** A BMC cannot be read now. The message is a sentence with the remedy, and holds no secret. */
class BmcFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 80;

  BmcFailure(String message) {
    super(message);
  }

  static BmcFailure silence() {
    return new BmcFailure(
        "The BMC did not answer in time. Check its address and port, or raise bmc.timeout.");
  }

  /** A BMC's own words, on one short line. */
  static String quoted(String said) {
    String line = said.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    return line.length() <= LONGEST_QUOTE ? line : line.substring(0, LONGEST_QUOTE) + "...";
  }

  /** The BMC turned the login down, and may be counting. */
  static final class Refused extends BmcFailure {
    private static final long serialVersionUID = 1;

    Refused() {
      this("The BMC refused the login. Check bmc.user, its password and its rights.");
    }

    Refused(String message) {
      super(message);
    }
  }
}
