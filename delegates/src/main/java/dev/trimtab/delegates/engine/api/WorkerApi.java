package dev.trimtab.delegates.engine.api;

import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Role;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.Refusal;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** What a worker checks before it takes its first task. */
@RestController
@Tag(name = "Workers")
final class WorkerApi {
  record Needs(List<String> folders) {}

  private final Callers callers;
  private final Needs needs;

  WorkerApi(Callers callers, TrimtabSettings settings) {
    this.callers = callers;
    this.needs = new Needs(settings.observations().folders().keySet().stream().sorted().toList());
  }

  @Operation(summary = "The names of the folders that a worker must mount")
  @GetMapping("/api/worker")
  Needs needs() {
    if (!callers.require().groups().contains(Role.WORKER.group())) {
      throw Refusal.forbidden("Only members of the group 'workers' calibrate.");
    }
    return needs;
  }
}
