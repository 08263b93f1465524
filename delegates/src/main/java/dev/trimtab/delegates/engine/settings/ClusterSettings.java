package dev.trimtab.delegates.engine.settings;

import static dev.trimtab.algorithms.plan.Settings.require;
import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.connectors.batch.JobTemplate;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.containers.Container;
import dev.trimtab.connectors.energy.SiteFile;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.kubernetes.apply.ApplySettings;
import dev.trimtab.connectors.meters.Meters;
import dev.trimtab.connectors.meters.PowerSettings;
import dev.trimtab.connectors.openstack.OpenStackCloud;
import dev.trimtab.connectors.openstack.OpenStackSettings;
import dev.trimtab.connectors.power.Given;
import dev.trimtab.connectors.prometheus.PrometheusSettings;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.slurm.SlurmQueue;
import dev.trimtab.connectors.slurm.SlurmSettings;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.tables.RequestsFile;
import dev.trimtab.connectors.tables.UsageFile;
import dev.trimtab.connectors.yarn.YarnQueue;
import dev.trimtab.connectors.yarn.YarnSettings;
import dev.trimtab.delegates.kinds.rightsizing.KubernetesSite;
import dev.trimtab.delegates.loop.ChangeWindow;
import java.nio.file.Path;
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
 * @param jobs by name, what dispatch-job may run
 * @param site the file that describes its servers, sun, prices and battery
 * @param workers the container that the calibration workers run in
 * @param owners by namespace or project, the group that approves its changes
 * @param deployNamespaces where manifests may create workloads
 * @param shares whether projects may apply for a share of it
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
    @Nullable SlurmSettings slurm,
    @Nullable YarnSettings yarn,
    @Nullable Map<String, JobSettings> jobs,
    @Nullable NodeWeights nodeWeights,
    @Nullable String site,
    @Nullable String workers,
    @Nullable Boolean shares,
    @DefaultValue Map<String, String> owners,
    @DefaultValue List<String> deployNamespaces,
    @DefaultValue List<WindowSettings> windows) {
  private static final int USUAL_SPEED = 600;
  private static final String NAMESPACE = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";
  private static final String PROJECT = "[^/]{1,64}";

  /** How the cluster is reached. */
  public enum Type {
    KUBERNETES,
    OPENSTACK,
    SLURM,
    YARN,
    SIMULATED
  }

  public ClusterSettings {
    Objects.requireNonNull(
        type, "A cluster needs a type: kubernetes, openstack, slurm, yarn or simulated");
    onlyFor(type, "usage", usage, Type.SIMULATED);
    onlyFor(type, "requests", requests, Type.SIMULATED);
    onlyFor(type, "speed", speed, Type.SIMULATED);
    onlyFor(type, "kubernetes", kubernetes, Type.KUBERNETES);
    onlyFor(type, "prometheus", prometheus, Type.KUBERNETES, Type.OPENSTACK);
    onlyFor(type, "apply", apply, Type.KUBERNETES);
    onlyFor(type, "openstack", openstack, Type.OPENSTACK);
    onlyFor(type, "power", power, Type.OPENSTACK);
    onlyFor(type, "templates", templates, Type.OPENSTACK);
    onlyFor(type, "slurm", slurm, Type.SLURM);
    onlyFor(type, "yarn", yarn, Type.YARN);
    onlyFor(type, "site", site, Type.SLURM, Type.YARN);
    onlyFor(type, "jobs", jobs, Type.SLURM, Type.YARN, Type.SIMULATED);
    onlyFor(type, "node-weights", nodeWeights, Type.SLURM, Type.YARN, Type.SIMULATED);
    onlyFor(type, "workers", workers, Type.KUBERNETES, Type.SIMULATED);
    onlyFor(type, "shares", shares, Type.KUBERNETES, Type.SIMULATED);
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
    require(type != Type.SLURM || slurm != null, "slurm is required, with conf and output-folder");
    require(type != Type.YARN || yarn != null, "yarn is required, with urls and a login");
    for (String job : jobs == null ? Set.<String>of() : jobs.keySet()) {
      require(
          job.matches(JobSettings.NAME),
          "a name under jobs must be %s, got %s".formatted(JobSettings.NAME_IN_WORDS, job));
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
    return windows.stream().map(WindowSettings::toChangeWindow).toList();
  }

  public boolean offersShares() {
    return Objects.requireNonNullElse(shares, type == Type.SIMULATED);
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

  /** For the type slurm. It calls nothing. */
  public SlurmQueue toSlurm() {
    return new SlurmQueue(Objects.requireNonNull(slurm));
  }

  /** For the type yarn. It calls nothing. */
  public YarnQueue toYarn() {
    return new YarnQueue(Objects.requireNonNull(yarn));
  }

  /** Sorted by name. The settings' own take the place of built-in ones of their name. */
  public Map<String, JobTemplate> toJobs(Map<String, JobTemplate> builtIn) {
    Map<String, JobTemplate> all = new TreeMap<>(builtIn);
    if (jobs != null) {
      jobs.forEach((name, job) -> all.put(name, job.toTemplate(name)));
    }
    return all;
  }

  /** It reads the file, but none of its feeds. */
  public Optional<SiteFile> toSiteFile() {
    return Optional.ofNullable(Given.text(site)).map(Path::of).map(SiteFile::read);
  }

  public Loads toWeights() {
    return nodeWeights == null ? Loads.EQUAL_WEIGHTS : nodeWeights.toLoads();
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
