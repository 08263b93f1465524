package dev.trimtab.delegates.kinds.vms;

/** What an action on a VM occupies while it is under way. */
public final class Passage {
  private Passage() {}

  /** With one arrival at a time, each is checked against a host that holds the one before. */
  public static String onto(String host) {
    return "the way onto " + host;
  }

  /** Nova would queue a second migration, and hold its room on the target meanwhile. */
  public static String off(String host) {
    return "the way off " + host;
  }
}
