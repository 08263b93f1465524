package dev.trimtab.server;

import static org.springframework.boot.logging.LoggingSystem.ROOT_LOGGER_NAME;

import dev.trimtab.connectors.probes.ConnectorHealth;
import dev.trimtab.connectors.probes.ProbeSource;
import dev.trimtab.connectors.probes.Prober;
import dev.trimtab.delegates.engine.Rehearsal;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.env.ConfigurableEnvironment;

/** All that would keep a server with these settings from starting or working. */
record Checkup(List<String> problems, List<ConnectorHealth> connectors, Secrets secrets) {
  /** There is no log file to write to, and libraries would fill the terminal. */
  static Checkup of(ServerSettings settings) {
    LoggingSystem logging = LoggingSystem.get(Checkup.class.getClassLoader());
    LogLevel usual = logging.getLoggerConfiguration(ROOT_LOGGER_NAME).getConfiguredLevel();
    logging.setLogLevel(ROOT_LOGGER_NAME, LogLevel.OFF);
    try {
      return examine(settings);
    } finally {
      logging.setLogLevel(ROOT_LOGGER_NAME, usual);
    }
  }

  private static Checkup examine(ServerSettings settings) {
    List<String> problems = new ArrayList<>();
    ConfigurableEnvironment environment = settings.toEnvironment(problems::add);
    BoundSettings bound = new BoundSettings(environment);
    problems.addAll(bound.problems());
    Secrets secrets = Secrets.in(environment);
    if (bound.trimtab().isEmpty()) {
      return new Checkup(problems, List.of(), secrets);
    }
    TrimtabSettings trimtab = bound.trimtab().get();
    try (Rehearsal rehearsal = new Rehearsal(trimtab, environment)) {
      problems.addAll(rehearsal.problems());
      List<ProbeSource> sources = new ArrayList<>(rehearsal.probeSources());
      bound.database().ifPresent(db -> sources.add(new DatabaseProbe(trimtab.dataFolder(), db)));
      return new Checkup(problems, new Prober(sources).current(), secrets);
    }
  }
}
