package dev.trimtab.algorithms.placement.sample;

/**
 * How large a generated cluster is.
 *
 * @param running containers that have a host
 * @param waiting containers that have none; they are one more application
 * @param apps the applications that the running containers belong to
 */
public record Size(int hosts, int running, int waiting, int apps) {
  /** The first data centre of the CA-WFD paper. */
  public static final Size PAPER_SMALL = new Size(2_500, 10_000, 2_000, 25);

  /** Its second. */
  public static final Size PAPER_LARGE = new Size(4_300, 25_000, 5_000, 29);

  public Size {
    if (hosts < 1 || apps < 1 || running < 0 || waiting < 0) {
      throw new IllegalArgumentException(
          "A cluster needs a host and an application, and no count may be negative");
    }
  }

  public Size times(int factor) {
    return new Size(hosts * factor, running * factor, waiting * factor, apps * factor);
  }
}
