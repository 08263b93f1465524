package dev.trimtab.connectors.yarn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.calls.Quotes;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an application really stands.
 *
 * <p>A plain command never registers as an application master. To YARN it stays ACCEPTED while it
 * runs and is FAILED when it ends, even with 0. Only the diagnostics have its exit code.
 */
record Outcome(State state, OptionalInt exitCode, String detail) {
  /** From the start, since the job's own errors follow. */
  private static final Pattern EXIT =
      Pattern.compile("Application \\S+ failed .*? exited with +exitCode: (-?\\d{1,9})");

  private static final Pattern EXPIRY =
      Pattern.compile("Application \\S+ failed .*? ApplicationMaster for attempt \\S+ timed out");

  /** Empty for a state that is not known. */
  static Optional<Outcome> of(JsonNode app, boolean own) {
    String said = app.path("diagnostics").asText("");
    boolean launched = app.path("launchTime").asLong() > 0;
    return switch (app.path("state").asText()) {
      case "NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED" ->
          Optional.of(launched ? with(State.RUNNING, "") : with(State.PENDING, said));
      case "RUNNING" -> Optional.of(with(State.RUNNING, said));
      case "FINISHED" -> Optional.of(finished(app.path("finalStatus").asText(), said));
      case "FAILED" -> Optional.of(own ? ofCommand(said) : with(State.FAILED, said));
      case "KILLED" -> Optional.of(with(State.CANCELLED, said));
      default -> Optional.empty();
    };
  }

  /** A master that registered tells its own result. */
  private static Outcome finished(String status, String said) {
    return switch (status) {
      case "SUCCEEDED" -> new Outcome(State.SUCCEEDED, OptionalInt.of(0), Quotes.shortened(said));
      case "KILLED" -> with(State.CANCELLED, said);
      default -> with(State.FAILED, said.isBlank() ? "Its final status is " + status + "." : said);
    };
  }

  private static Outcome ofCommand(String said) {
    if (EXPIRY.matcher(said).lookingAt()) {
      return with(
          State.FAILED,
          "YARN ended it, since it did not report as an application master within"
              + " yarn.am.liveness-monitor.expiry-interval-ms. Raise that for plain commands.");
    }
    Matcher exit = EXIT.matcher(said);
    if (!exit.lookingAt()) {
      return with(State.FAILED, said);
    }
    int code = Integer.parseInt(exit.group(1));
    // A code below zero is YARN's own, as for a lost node or too much memory.
    if (code < 0) {
      return with(State.FAILED, said.substring(exit.end()).replace("Failing this attempt.", ""));
    }
    return new Outcome(
        code == 0 ? State.SUCCEEDED : State.FAILED,
        OptionalInt.of(code),
        code == Launch.TIMED_OUT ? "It reached its time limit." : "It exited with " + code + ".");
  }

  private static Outcome with(State state, String said) {
    return new Outcome(state, OptionalInt.empty(), Quotes.shortened(said));
  }
}
