package dev.trimtab.delegates.engine.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trimtab.algorithms.rightsizing.SizingPolicy;
import dev.trimtab.connectors.load.Kinds;
import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Role;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.rightsizing.Observer;
import dev.trimtab.delegates.kinds.rightsizing.Workers;
import dev.trimtab.delegates.loop.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What workers tell of their load, and ask about their size. */
@RestController
@Tag(name = "Workers")
final class WorkerLoadApi {
  private static final int MOST_BYTES = 64 * 1024;

  record Question(Map<String, String> tags) {
    Question {
      tags = Kinds.of(tags);
    }
  }

  private final Clusters clusters;
  private final Callers callers;
  private final SizingPolicy policy;

  WorkerLoadApi(Clusters clusters, Callers callers, TrimtabSettings settings) {
    this.clusters = clusters;
    this.callers = callers;
    this.policy = settings.rightsizing();
  }

  @Operation(
      summary = "Report a worker's own load",
      description =
          "The body has worker, seconds, cpuSeconds, peakBytes and kinds, a list of the tags of the"
              + " files in hand. It is kept if a cluster's settings name the workers.")
  @PostMapping("/api/worker-load")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  void report(InputStream body) throws IOException {
    LoadReport report = fromWorker(body, LoadReport.class);
    Duration kept = Collections.max(List.of(policy.steady().history(), policy.follow().history()));
    clusters.workers().ifPresent(workers -> workers.record(report, clusters.now(workers), kept));
  }

  @Operation(
      summary = "Whether the workers are large enough for a file",
      description = "The body has tags, the file's header values.")
  @PostMapping("/api/worker-load/room")
  boolean hasRoom(InputStream body) throws IOException {
    Map<String, String> kind = fromWorker(body, Question.class).tags();
    Optional<Workers> workers = clusters.workers();
    return workers.isEmpty()
        || new Observer(clusters::containerSite, policy).hasRoom(workers.get(), kind);
  }

  private <T> T fromWorker(InputStream body, Class<T> type) throws IOException {
    if (!callers.require().groups().contains(Role.WORKER.group())) {
      throw Refusal.forbidden("Only workers may do this.");
    }
    byte[] json = body.readNBytes(MOST_BYTES + 1);
    if (json.length > MOST_BYTES) {
      throw Refusal.invalid("The body must be at most 64 KiB.");
    }
    String problem = "The body is not the JSON that /api describes.";
    try {
      return Optional.ofNullable(Json.read(new String(json, UTF_8), type))
          .orElseThrow(() -> Refusal.invalid(problem));
    } catch (UncheckedIOException e) {
      throw Refusal.invalid(
          e.getCause() != null && e.getCause().getCause() instanceof IllegalArgumentException wrong
              ? String.valueOf(wrong.getMessage())
              : problem);
    }
  }
}
