package dev.trimtab.connectors.prometheus;

import dev.trimtab.connectors.calls.Breakdown;
import java.io.IOException;

/** Why one request failed, in words that follow "Prometheus at URL", and what may cure it. */
final class Failure extends Exception {
  private static final long serialVersionUID = 1;
  private static final String PREFIX =
      "Check the url's path prefix: Mimir has /prometheus, and a VictoriaMetrics cluster"
          + " /select/0/prometheus.";

  enum Cure {
    WAIT,
    ASK_FOR_LESS,
    NONE
  }

  private final Cure cure;

  private Failure(Cure cure, String words) {
    super(words);
    this.cure = cure;
  }

  Cure cure() {
    return cure;
  }

  /** What the server {@code said} may be empty, and must hold no secret. */
  static Failure ofStatus(int status, String said) {
    String code = "(" + status + (said.isEmpty() ? "" : ": " + said) + ")";
    return switch (status) {
      case 301, 302, 303, 307, 308 ->
          lasting(
              "redirects %s, perhaps to a login page. Give the final address as its url, and a"
                      .formatted(code)
                  + " token or a user and password if it needs a login.");
      case 401 ->
          lasting(
              "refused the login %s. Check its token or user and password, and its tenant."
                  .formatted(code));
      case 403 ->
          lasting(
              "forbids queries %s. Allow this login and tenant to POST to /api/v1."
                  .formatted(code));
      case 404, 405 -> lasting("has no query API there %s. %s".formatted(code, PREFIX));
      case 407 -> ofProxy();
      case 413, 422 ->
          new Failure(
              Cure.ASK_FOR_LESS,
              "cannot run even a small query %s. Check its limits on queries.".formatted(code));
      case 429, 500, 502, 503, 504 ->
          new Failure(Cure.WAIT, "is overloaded or not ready %s. Try again later.".formatted(code));
      default ->
          lasting("refused a query %s. Check its url and its limits on queries.".formatted(code));
    };
  }

  static Failure ofPartialData(String said) {
    return new Failure(
        Cure.WAIT,
        "gave partial data (%s), and nothing is sized from that. Try again when all its stores"
                .formatted(said)
            + " answer.");
  }

  static Failure ofForeignReply() {
    return lasting(
        "answered with something other than query results, such as a login page. Give a token or"
            + " a user and password if it needs a login. "
            + PREFIX);
  }

  /** An exception's own message may quote the reply, so none is passed on. */
  static Failure of(IOException e) {
    if (String.valueOf(e.getMessage()).startsWith("Unable to tunnel")) {
      return ofProxy();
    }
    return switch (Breakdown.of(e)) {
      case NOT_JSON -> ofForeignReply();
      case SILENCE ->
          lasting("did not answer in time. Check that it can be reached, or raise its timeout.");
      case UNREACHABLE ->
          lasting(
              "cannot be reached. Check its url; from outside the cluster, use kubectl"
                  + " port-forward.");
      case BAD_CERTIFICATE ->
          lasting(
              "has a certificate that is from an unknown CA, expired or for another name. Give its"
                  + " CA as ca-file, and use the certificate's name in the url.");
      case NO_HANDSHAKE ->
          lasting("did not complete a TLS handshake. Check whether its url starts with http://.");
      case BROKE_OFF ->
          new Failure(
              Cure.WAIT, "broke off its reply. Check its memory, and any proxy in front of it.");
    };
  }

  private static Failure ofProxy() {
    return lasting(
        "is behind a proxy that refused the call. Check the user and password in the proxy's URL,"
            + " and that it allows this host and port.");
  }

  private static Failure lasting(String words) {
    return new Failure(Cure.NONE, words);
  }
}
