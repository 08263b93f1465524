package dev.trimtab.server;

import dev.trimtab.delegates.engine.Rehearsal;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.springframework.boot.autoconfigure.jdbc.DataSourceProperties;
import org.springframework.boot.autoconfigure.web.ServerProperties;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.PropertySourcesPlaceholdersResolver;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * The settings as Spring will bind them, and what is wrong with them. Spring stops at the first
 * mistake, so each is set aside in turn and its default takes its place.
 */
final class BoundSettings {
  private final ConfigurableEnvironment environment;
  private final List<ConfigurationPropertyName> setAside = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final Optional<TrimtabSettings> trimtab;
  private final Optional<DataSourceProperties> database;

  BoundSettings(ConfigurableEnvironment environment) {
    this.environment = environment;
    trimtab = bind("trimtab", TrimtabSettings.class, true);
    database = bind("spring.datasource", DataSourceProperties.class, false);
    bind("server", ServerProperties.class, false);
    bind("camunda.bpm", Rehearsal.ENGINE_SETTINGS, false);
  }

  /** Without the mistakes; empty if one of them spans the whole section. */
  Optional<TrimtabSettings> trimtab() {
    return trimtab;
  }

  Optional<DataSourceProperties> database() {
    return database;
  }

  List<String> problems() {
    return List.copyOf(problems);
  }

  private <T> Optional<T> bind(String section, Class<T> type, boolean refusesUnknown) {
    while (true) {
      BindHandler handler =
          refusesUnknown
              ? new NoUnboundElementsBindHandler(
                  BindHandler.DEFAULT, new UnboundElementsSourceFilter())
              : BindHandler.DEFAULT;
      try {
        return Optional.of(binder().bindOrCreate(section, Bindable.of(type), handler));
      } catch (BindException mistake) {
        List<ConfigurationPropertyName> blamed = blamed(mistake);
        boolean last =
            setAside.containsAll(blamed) || blamed.contains(ConfigurationPropertyName.of(section));
        // A cluster whose wrong type was set aside has no type, which is no second mistake.
        if (last
            || blamed.stream().noneMatch(name -> setAside.stream().anyMatch(name::isAncestorOf))) {
          problems.add(StartFailures.explain(mistake));
        }
        if (last) {
          return Optional.empty();
        }
        setAside.addAll(blamed);
      }
    }
  }

  private static List<ConfigurationPropertyName> blamed(BindException mistake) {
    return mistake.getCause() instanceof UnboundConfigurationPropertiesException unknown
        ? unknown.getUnboundProperties().stream().map(ConfigurationProperty::getName).toList()
        : List.of(mistake.getName());
  }

  /** The last layer has the shipped defaults, and stays whole. */
  private Binder binder() {
    List<ConfigurationPropertySource> layers =
        new ArrayList<>(
            StreamSupport.stream(
                    ConfigurationPropertySources.from(environment.getPropertySources())
                        .spliterator(),
                    false)
                .toList());
    layers.subList(0, layers.size() - 1).replaceAll(layer -> layer.filter(this::counts));
    return new Binder(layers, new PropertySourcesPlaceholdersResolver(environment));
  }

  private boolean counts(ConfigurationPropertyName name) {
    return setAside.stream().noneMatch(wrong -> wrong.equals(name) || wrong.isAncestorOf(name));
  }
}
