package dev.trimtab.delegates.engine.api;

import dev.trimtab.algorithms.spectra.CalibrationOption;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredObservation;
import dev.trimtab.delegates.engine.Stores;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.observations.Result;
import dev.trimtab.delegates.observations.Reviews;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Observations, for reviewers and for those who may see their runs. */
@RestController
@Tag(name = "Observations")
final class ObservationsApi {
  record OptionView(String name, String placeholder, String help) {}

  private final Store store;
  private final Reviews reviews;
  private final Callers callers;

  ObservationsApi(Stores stores, Preprocessing preprocessing, Callers callers) {
    this.store = stores.independent();
    this.reviews = new Reviews(preprocessing);
    this.callers = callers;
  }

  @Operation(summary = "One observation's files, quality and fate")
  @GetMapping("/api/observations/{id}")
  Result observation(@PathVariable String id) {
    return Result.of(visible(id));
  }

  @Operation(summary = "The quick-look charts of a result that waits for a review")
  @GetMapping(path = "/api/observations/{id}/charts", produces = MediaType.APPLICATION_JSON_VALUE)
  byte[] charts(@PathVariable String id) {
    try {
      return reviews.charts(visible(id)).getBytes(StandardCharsets.UTF_8);
    } catch (Impasse unreadable) {
      throw Refusal.conflict(String.valueOf(unreadable.getMessage()));
    }
  }

  @Operation(summary = "The options of a calibration, which a start and a redo take as variables")
  @GetMapping("/api/calibration-options")
  List<OptionView> options() {
    return Stream.of(CalibrationOption.values())
        .map(option -> new OptionView(option.toString(), option.placeholder(), option.help()))
        .toList();
  }

  private StoredObservation visible(String id) {
    Caller caller = callers.require();
    return store
        .observations()
        .find(id)
        .filter(
            observation ->
                caller.groups().contains(Reviews.GROUP)
                    || store.runs().find(observation.runId()).filter(caller::maySee).isPresent())
        .orElseThrow(
            () -> Refusal.unknown("There is no such observation, or it is not yours to see."));
  }
}
