package dev.trimtab.connectors.kubernetes;

import dev.trimtab.algorithms.rightsizing.Resource;
import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What the {@code trimtab.dev/} annotations ask for one container. The workload's beat the
 * namespace's, and on either, one that ends in {@code .CONTAINER} beats one that does not.
 *
 * @param exclusion an opt-out, or an annotation that cannot be read
 */
public record Wishes(Optional<String> exclusion, Resources min, Resources max) {
  private static final String PREFIX = "trimtab.dev/";
  private static final List<String> SETTINGS =
      List.of("ignore", "min-cpu", "max-cpu", "min-memory", "max-memory", "model", "pin");

  private record Annotation(String key, String value, String holder) {
    IllegalArgumentException unreadable(String why) {
      return new IllegalArgumentException("The annotation %s %s.".formatted(this, why));
    }

    @Override
    public String toString() {
      return key + " on the " + holder;
    }
  }

  /**
   * @param exists whether the workload's pods have a container of a name
   */
  static Wishes of(
      String container,
      Workload workload,
      Map<String, String> namespace,
      Predicate<String> exists) {
    try {
      Map<String, Annotation> given = new HashMap<>();
      collect(given, namespace, "namespace " + workload.namespace(), container, name -> true);
      collect(given, workload.annotations(), workload.ref().toString(), container, exists);
      Wishes wishes =
          new Wishes(optOut(given, "ignore"), bound(given, "min-"), bound(given, "max-"));
      wishes.checkOrder();
      return wishes;
    } catch (IllegalArgumentException e) {
      return new Wishes(Optional.ofNullable(e.getMessage()), Resources.NONE, Resources.NONE);
    }
  }

  /** Why the workload's pods may not be moved, if its annotations or its namespace's say so. */
  public static Optional<String> pin(Workload workload, Map<String, String> namespace) {
    try {
      Map<String, Annotation> given = new HashMap<>();
      collect(given, namespace, "namespace " + workload.namespace(), "", name -> true);
      collect(given, workload.annotations(), workload.ref().toString(), "", name -> true);
      return optOut(given, "pin").or(() -> optOut(given, "ignore"));
    } catch (IllegalArgumentException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private static void collect(
      Map<String, Annotation> given,
      Map<String, String> annotations,
      String holder,
      String container,
      Predicate<String> exists) {
    // In the order of their keys, so that min-cpu.app comes after min-cpu.
    new TreeMap<>(annotations)
        .forEach(
            (key, value) -> {
              if (!key.startsWith(PREFIX)) {
                return;
              }
              Annotation annotation = new Annotation(key, value.strip(), holder);
              String[] parts = key.substring(PREFIX.length()).split("\\.", 2);
              if (!SETTINGS.contains(parts[0])) {
                throw annotation.unreadable("is none of " + String.join(", ", SETTINGS));
              }
              if (parts.length == 2 && !exists.test(parts[1])) {
                throw annotation.unreadable("names a container that it does not have");
              }
              if (parts.length == 1 || parts[1].equals(container)) {
                given.put(parts[0], annotation);
              }
            });
  }

  private static Optional<String> optOut(Map<String, Annotation> given, String setting) {
    Annotation ignore = given.get(setting);
    if (ignore == null) {
      return Optional.empty();
    }
    return switch (ignore.value().toLowerCase(Locale.ROOT)) {
      case "true" -> Optional.of("The annotation " + ignore + " opts it out.");
      case "false" -> Optional.empty();
      default -> throw ignore.unreadable("must be true or false, got \"" + ignore.value() + "\"");
    };
  }

  private static Resources bound(Map<String, Annotation> given, String side) {
    return new Resources(amount(given, side, Resource.CPU), amount(given, side, Resource.MEMORY));
  }

  private static long amount(Map<String, Annotation> given, String side, Resource resource) {
    Annotation bound = given.get(side + Quantities.key(resource));
    if (bound == null) {
      return 0;
    }
    // 512m of memory is half a byte, and 500Mi of CPU half a billion cores: slips, both of them.
    boolean cpu = resource == Resource.CPU;
    long amount =
        Quantities.isQuantity(bound.value()) ? Quantities.of(resource, bound.value()) : -1;
    boolean noFloor = amount == 0 && side.equals("min-");
    if (!noFloor && (cpu ? amount < 1 || amount > 10_000_000 : amount < Resources.MIB)) {
      throw bound.unreadable(
          "must be an amount such as %s, got \"%s\""
              .formatted(cpu ? "250m or 2" : "512Mi or 2Gi", bound.value()));
    }
    return amount;
  }

  private void checkOrder() {
    for (Resource resource : Resource.values()) {
      if (resource.of(max) > 0 && resource.of(min) > resource.of(max)) {
        throw new IllegalArgumentException(
            "The annotation %1$smin-%2$s asks for more than %1$smax-%2$s allows."
                .formatted(PREFIX, Quantities.key(resource)));
      }
    }
  }
}
