package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.probes.ConnectorHealth;
import dev.trimtab.connectors.probes.Prober;
import dev.trimtab.delegates.engine.security.Callers;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whether each connector works, for operators and admins. */
@RestController
@Tag(name = "Oversight")
public final class ConnectorsApi {
  private final Prober prober;
  private final Callers callers;

  ConnectorsApi(Prober prober, Callers callers) {
    this.prober = prober;
    this.callers = callers;
  }

  @Operation(summary = "Each connector's health and the age of its data, tried read-only")
  @GetMapping("/api/connectors")
  List<ConnectorHealth> connectors() {
    callers.overseer();
    return prober.current();
  }
}
