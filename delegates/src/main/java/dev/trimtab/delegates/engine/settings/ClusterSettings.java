package dev.trimtab.delegates.engine.settings;

import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings;
import dev.trimtab.connectors.prometheus.PrometheusSettings;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.tables.RequestsFile;
import dev.trimtab.connectors.tables.UsageFile;
import dev.trimtab.delegates.kinds.rightsizing.KubernetesSite;
import dev.trimtab.delegates.loop.ChangeWindow;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One entry under {@code trimtab.clusters}.
 *
 * @param usage a trace to put behind the simulator, in place of generated workloads
 * @param requests the requests that the trace's series start with
 * @param workers the container that the calibration workers run in
 * @param owners by namespace, the group that approves its changes
 * @param deployNamespaces where manifests may create workloads
 * @param speed how many times as fast as wall time the simulator runs
 */
public record ClusterSettings(
    Type type,
    @Nullable String usage,
    @Nullable String requests,
    @Nullable Integer speed,
    @Nullable KubernetesSettings kubernetes,
    @Nullable PrometheusSettings prometheus,
    @Nullable ApplySettings apply,
    @Nullable String workers,
    @DefaultValue Map<String, String> owners,
    @DefaultValue List<String> deployNamespaces,
    @DefaultValue List<Window> windows) {
  private static final int USUAL_SPEED = 600;

  /** How the cluster is reached. */
  public enum Type {
    KUBERNETES,
    SIMULATED
  }

  /** No days means every day. */
  public record Window(
      @DefaultValue Set<DayOfWeek> days, String from, String to, @DefaultValue("UTC") ZoneId zone) {
    public Window {
      time("from", from);
      time("to", to);
    }

    ChangeWindow toChangeWindow() {
      return new ChangeWindow(
          days.isEmpty() ? EnumSet.allOf(DayOfWeek.class) : days,
          time("from", from),
          time("to", to),
          zone);
    }

    /** YAML reads an unquoted 22:00 as the number 1320. */
    private static LocalTime time(String setting, @Nullable String text) {
      if (text == null || !text.matches("([01][0-9]|2[0-3]):[0-5][0-9]")) {
        throw new IllegalArgumentException(
            setting + " must be a time in quotes, such as \"22:00\", got " + text);
      }
      return LocalTime.parse(text);
    }
  }

  public ClusterSettings {
    Objects.requireNonNull(type, "A cluster needs a type: kubernetes or simulated");
    onlyFor(Type.SIMULATED, type, "usage", usage);
    onlyFor(Type.SIMULATED, type, "requests", requests);
    onlyFor(Type.SIMULATED, type, "speed", speed);
    onlyFor(Type.KUBERNETES, type, "kubernetes", kubernetes);
    onlyFor(Type.KUBERNETES, type, "prometheus", prometheus);
    onlyFor(Type.KUBERNETES, type, "apply", apply);
    if (workers != null && !Container.isName(workers)) {
      throw new IllegalArgumentException(
          "workers must be namespace/workload/container, got " + workers);
    }
    owners.forEach(
        (namespace, group) -> {
          if (!namespace.matches("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")
              || !group.matches("[^\\s,]+")) {
            throw new IllegalArgumentException(
                "owners takes one group for each namespace, as in {shop: shop-owners}, got %s: %s"
                    .formatted(namespace, group));
          }
        });
    if (!deployNamespaces.stream().allMatch(name -> name.matches("[a-z0-9*-]{1,63}"))) {
      throw new IllegalArgumentException(
          "deploy-namespaces takes names or patterns, as in [shop, team-*], got "
              + deployNamespaces);
    }
    if (speed != null && speed < 0) {
      throw new IllegalArgumentException("speed must not be negative, got " + speed);
    }
  }

  public List<ChangeWindow> changeWindows() {
    return windows.stream().map(Window::toChangeWindow).toList();
  }

  public int simulatedSpeed() {
    return Objects.requireNonNullElse(speed, USUAL_SPEED);
  }

  /** What a simulated cluster plays. It reads the files. */
  public Scenario scenario() {
    if (usage == null) {
      return Scenario.generated();
    }
    return Scenario.recorded(
        UsageFile.read(Path.of(usage)),
        requests == null ? Map.of() : RequestsFile.read(Path.of(requests)));
  }

  /** For the type kubernetes. It calls nothing and writes nothing. */
  public KubernetesSite toKubernetes(String name, Path dataFolder, Optional<Store> samples) {
    return new KubernetesSite(
        name,
        Objects.requireNonNullElse(kubernetes, KubernetesSettings.DEFAULT),
        Optional.ofNullable(prometheus),
        Objects.requireNonNullElse(apply, ApplySettings.DEFAULT)
            .orFolder(dataFolder.resolve("exports").resolve(name)),
        samples);
  }

  private static void onlyFor(Type owner, Type type, String setting, @Nullable Object value) {
    if (value != null && type != owner) {
      throw new IllegalArgumentException(
          "%s is a setting of the type %s, but this cluster's type is %s"
              .formatted(setting, owner, type)
              .toLowerCase(Locale.ROOT));
    }
  }
}
