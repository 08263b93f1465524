package dev.trimtab.delegates.engine.steps;

import dev.trimtab.delegates.loop.Refusal;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** Lets a refusal inside the engine reach a REST caller with its own status, instead of 500. */
final class Refusals {
  /** The engine's own shape of error, and the id of the run that a start collided with. */
  record Reply(String type, String message, @Nullable String id) {}

  private Refusals() {}

  static void answering(Runnable work) {
    try {
      work.run();
    } catch (Refusal refusal) {
      throw reply(refusal, null);
    }
  }

  static WebApplicationException reply(Refusal refusal, @Nullable String runId) {
    String message = String.valueOf(refusal.getMessage());
    return new WebApplicationException(
        message,
        refusal,
        Response.status(refusal.ground().status())
            .type(MediaType.APPLICATION_JSON_TYPE)
            .entity(new Reply("Refusal", message, runId))
            .build());
  }
}
