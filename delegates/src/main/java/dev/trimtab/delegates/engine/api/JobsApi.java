package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.JobState;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.kinds.jobs.JobView;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The queues of batch jobs, for those who oversee them. */
@RestController
@Tag(name = "Jobs")
final class JobsApi {
  private static final String OPEN = "open";

  private final Loop loop;
  private final Callers callers;

  JobsApi(Loops loops, Callers callers) {
    this.loop = loops.independent();
    this.callers = callers;
  }

  @Operation(
      summary = "Jobs, newest first",
      description = "`state` is a comma-separated list; `open` stands for all that have not ended.")
  @GetMapping("/api/jobs")
  List<JobView> jobs(
      @RequestParam(defaultValue = "") String cluster,
      @RequestParam(defaultValue = "") String state,
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    callers.overseer();
    Optional<String> name = Optional.of(cluster).filter(text -> !text.isEmpty());
    name.ifPresent(loop::cluster);
    List<JobState> states = Stream.of(state.split(",", -1)).flatMap(JobsApi::named).toList();
    return loop.store().jobs().list(name, states, Paging.page(limit, offset)).stream()
        .map(JobView::of)
        .toList();
  }

  private static Stream<JobState> named(String word) {
    Stream<JobState> all = Stream.of(JobState.values());
    if (word.strip().equalsIgnoreCase(OPEN)) {
      return all.filter(state -> !state.isOver());
    }
    return new Options(Map.of("state", word))
        .choice("state", List.of(JobState.values()))
        .map(Stream::of)
        .orElse(all);
  }
}
