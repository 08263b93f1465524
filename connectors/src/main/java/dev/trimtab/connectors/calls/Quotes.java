package dev.trimtab.connectors.calls;

/** Makes a server's own words fit for a message. */
public final class Quotes {
  private static final int LONGEST = 300;

  private Quotes() {}

  /** On one short line. */
  public static String shortened(String words) {
    String line = words.replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
    return line.length() <= LONGEST ? line : line.substring(0, LONGEST) + "...";
  }
}
