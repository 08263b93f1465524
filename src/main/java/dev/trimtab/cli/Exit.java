package dev.trimtab.cli;

/** The exit codes, as docs/command-line.md lists them. */
public enum Exit {
  DONE(0),
  RUN_FAILED(1),
  BAD_INPUT(2),
  NO_FEASIBLE_PLAN(3),
  UNREACHABLE(4),
  NOT_ALLOWED(5),
  CONFLICT(6),
  STILL_RUNNING(7);

  private final int code;

  Exit(int code) {
    this.code = code;
  }

  public int code() {
    return code;
  }
}
