package dev.trimtab.delegates.engine.settings;

import static dev.trimtab.algorithms.plan.Settings.require;
import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings;
import dev.trimtab.connectors.meters.Meters;
import dev.trimtab.connectors.meters.PowerSettings;
import dev.trimtab.connectors.openstack.OpenStackCloud;
import dev.trimtab.connectors.openstack.OpenStackSettings;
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
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * One entry under {@code trimtab.clusters}.
 *
 * @param usage a trace to put behind the simulator, in place of generated workloads
 * @param requests the requests that the trace's series start with
 * @param templates by name, what create-vm may make
 * @param workers the container that the calibration workers run in
 * @param owners by namespace or project, the group that approves its changes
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
    @Nullable OpenStackSettings openstack,
    @Nullable PowerSettings power,
    @Nullable Map<String, TemplateSettings> templates,
    @Nullable String workers,
    @DefaultValue Map<String, String> owners,
    @DefaultValue List<String> deployNamespaces,
    @DefaultValue List<Window> windows) {
  private static final int USUAL_SPEED = 600;
  private static final String NAMESPACE = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";
  private static final String PROJECT = "[^/]{1,64}";

  /** How the cluster is reached. */
  public enum Type {
    KUBERNETES,
    OPENSTACK,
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
    Objects.requireNonNull(type, "A cluster needs a type: kubernetes, openstack or simulated");
    onlyFor(type, "usage", usage, Type.SIMULATED);
    onlyFor(type, "requests", requests, Type.SIMULATED);
    onlyFor(type, "speed", speed, Type.SIMULATED);
    onlyFor(type, "kubernetes", kubernetes, Type.KUBERNETES);
    onlyFor(type, "prometheus", prometheus, Type.KUBERNETES, Type.OPENSTACK);
    onlyFor(type, "apply", apply, Type.KUBERNETES);
    onlyFor(type, "openstack", openstack, Type.OPENSTACK);
    onlyFor(type, "power", power, Type.OPENSTACK);
    onlyFor(type, "templates", templates, Type.OPENSTACK);
    onlyFor(type, "workers", workers, Type.KUBERNETES, Type.SIMULATED);
    if (!deployNamespaces.isEmpty()) {
      onlyFor(type, "deploy-namespaces", deployNamespaces, Type.KUBERNETES, Type.SIMULATED);
    }
    if (type == Type.OPENSTACK) {
      require(
          openstack != null,
          "openstack is required: a clouds-file and cloud, or an auth-url and an application"
              + " credential");
      require(power != null, "power is required, with limit-watts and a way to read watts");
    }
    if (workers != null && !Container.isName(workers)) {
      throw new IllegalArgumentException(
          "workers must be namespace/workload/container, got " + workers);
    }
    owners.forEach(
        (namespace, group) -> {
          if (!namespace.matches(type == Type.OPENSTACK ? PROJECT : NAMESPACE)
              || !group.matches("[^\\s,]+")) {
            throw new IllegalArgumentException(
                "owners takes one group for each namespace or project, as in {shop: shop-owners}, got %s: %s"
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

  /** For the type openstack. It calls nothing. */
  public OpenStackCloud toOpenStack() {
    return new OpenStackCloud(Objects.requireNonNull(openstack));
  }

  /** For the type openstack. It calls nothing. */
  public Meters toMeters() {
    return new Meters(Objects.requireNonNull(power), Optional.ofNullable(prometheus));
  }

  /** Sorted by name. It reads their user data. */
  public Map<String, VmTemplate> toTemplates(String cluster) {
    Map<String, VmTemplate> all = new TreeMap<>();
    if (templates != null) {
      String section = "trimtab.clusters." + cluster + ".templates.";
      templates.forEach((name, template) -> all.put(name, template.toTemplate(section + name)));
    }
    return all;
  }

  private static void onlyFor(Type type, String setting, @Nullable Object value, Type... takers) {
    if (value != null && !List.of(takers).contains(type)) {
      throw new IllegalArgumentException(
          "%s is a setting of the type %s, but this cluster's type is %s"
              .formatted(setting, Stream.of(takers).map(Type::name).collect(joining(" or ")), type)
              .toLowerCase(Locale.ROOT));
    }
  }
}
