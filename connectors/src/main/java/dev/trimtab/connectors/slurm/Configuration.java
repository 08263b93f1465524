package dev.trimtab.connectors.slurm;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the controller is set up. It is asked once in five minutes. */
final class Configuration {
  private static final Duration FRESH_FOR = Duration.ofMinutes(5);
  private static final Pattern SETTING = Pattern.compile("(?m)^(\\w+) *= (.*)$");
  private static final Pattern PARTITION_SUSPENDS = Pattern.compile("\\bSuspendTime=\\d");

  /**
   * @param hidesJobs whether ordinary users see only their own
   * @param sparedNodes which, like those of {@code sparedPartitions}, are never to be powered down
   */
  record Facts(
      String version,
      boolean accounts,
      boolean savesPower,
      boolean hidesJobs,
      Set<String> sparedNodes,
      Set<String> sparedPartitions,
      Instant readAt) {}

  private final Commands commands;
  private final InstantSource clock;
  private volatile @Nullable Facts facts;

  Configuration(Commands commands, InstantSource clock) {
    this.commands = commands;
    this.clock = clock;
  }

  Facts current() {
    Facts known = facts;
    return known != null && clock.instant().isBefore(known.readAt().plus(FRESH_FOR))
        ? known
        : read();
  }

  Facts read() {
    Map<String, String> settings =
        SETTING
            .matcher(commands.read("scontrol", List.of("show", "config")))
            .results()
            .collect(
                toMap(
                    line -> line.group(1),
                    line -> Fields.orEmpty(line.group(2).strip()),
                    (first, second) -> first));
    String version = settings.get("SLURM_VERSION");
    if (version == null) {
      throw Commands.notUnderstood("scontrol");
    }
    // Of "node[1-9]:4" Slurm keeps any four awake. Trimtab spares all nine.
    String sparedNodes = settings.getOrDefault("SuspendExcNodes", "").replaceAll(":\\d+", "");
    Facts read =
        new Facts(
            version,
            settings.getOrDefault("AccountingStorageType", "").endsWith("slurmdbd"),
            savesPower(settings),
            settings.getOrDefault("PrivateData", "").contains("jobs"),
            Set.copyOf(HostList.expand(sparedNodes)),
            Set.copyOf(List.of(settings.getOrDefault("SuspendExcParts", "").split(","))),
            clock.instant());
    facts = read;
    return read;
  }

  /** It takes both programs, and a SuspendTime for the cluster or for a partition. */
  private boolean savesPower(Map<String, String> settings) {
    return !settings.getOrDefault("SuspendProgram", "").isEmpty()
        && !settings.getOrDefault("ResumeProgram", "").isEmpty()
        && (settings.getOrDefault("SuspendTime", "").matches("\\d.*")
            || PARTITION_SUSPENDS
                .matcher(commands.read("scontrol", List.of("--all", "show", "partition")))
                .find());
  }
}
