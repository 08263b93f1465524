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

  boolean fitsIn(int freeProcessors, long freeMebibytes) {
    return processors <= freeProcessors && mebibytes <= freeMebibytes;
  }
}
