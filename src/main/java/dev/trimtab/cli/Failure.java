package dev.trimtab.cli;

/** Ends a command with one line, which names the cause and the remedy, and an exit code. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Exit exit;

  public Failure(Exit exit, String message) {
    super(Terminal.printable(message));
    this.exit = exit;
  }

  public Exit exit() {
    return exit;
  }
}
