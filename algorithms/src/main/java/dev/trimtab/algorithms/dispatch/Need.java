package dev.trimtab.algorithms.dispatch;

/** What a job takes of one node. */
record Need(int processors, long mebibytes) {
  static final Need LEAST = new Need(1, 0);

  /** Such as "4 processors and 2048 MiB". */
  @Override
  public String toString() {
    String memory = mebibytes == 0 ? "" : " and " + mebibytes + " MiB";
    return processors + (processors == 1 ? " processor" : " processors") + memory;
  }

  // Written out for speed, as in Backlog.
  @Override
  public boolean equals(Object other) {
    return other instanceof Need need
        && processors == need.processors
        && mebibytes == need.mebibytes;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(mebibytes) + processors;
  }

  boolean fitsIn(int freeProcessors, long freeMebibytes) {
    return processors <= freeProcessors && mebibytes <= freeMebibytes;
  }
}
