package dev.trimtab.delegates.kinds.vms.creating;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.power.CloudSite;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a caller asks for.
 *
 * @param configured the template as the settings have it
 * @param wanted the same, with the caller's flavour and image
 */
record Order(
    String templateName,
    VmTemplate configured,
    VmTemplate wanted,
    List<String> names,
    VmMethod method,
    Model model) {
  static final int MOST_VMS = 100;

  /** Nova makes a host name of it, so it has to be one label of a domain name. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?");

  private static final int LONGEST_NAME = 63;
  private static final int LONGEST_REFERENCE = 255;

  static Order of(CloudSite site, Options options, Model usual) {
    return of(site, options, usual, names(options));
  }

  /** For no VM in particular. */
  static Order ofTemplate(CloudSite site, Options options, Model usual) {
    return of(site, options, usual, List.of());
  }

  private static Order of(CloudSite site, Options options, Model usual, List<String> names) {
    String name = options.require("template");
    VmTemplate configured = site.templates().get(name);
    if (configured == null) {
      throw Refusal.invalid(
          "There is no template '%s'. The settings have %s under %s."
              .formatted(name, new TreeSet<>(site.templates().keySet()), setting(site)));
    }
    VmTemplate wanted =
        configured.with(
            reference(options, "flavor").orElse(configured.flavor()),
            reference(options, "image").orElse(configured.image()));
    return new Order(
        name,
        configured,
        wanted,
        names,
        options.choice("method", List.of(VmMethod.values())).orElse(VmMethod.DEFAULT),
        options.choice("model", List.of(Model.values())).orElse(usual));
  }

  static void requireTemplates(CloudSite site) {
    if (site.templates().isEmpty()) {
      throw Refusal.invalid("Creating VMs is off. Add a template under " + setting(site) + ".");
    }
  }

  private static String setting(CloudSite site) {
    return "trimtab.clusters.%s.templates".formatted(site.name());
  }

  String project() {
    return wanted.project();
  }

  String target(String name) {
    return project() + "/" + name;
  }

  /**
   * A standing approval covers exactly this, so another flavour, image or method needs a person.
   */
  String selection() {
    return "VMs of the template %s (%s)%s"
        .formatted(
            templateName, wanted, method == VmMethod.DEFAULT ? "" : ", by the method " + method);
  }

  private static List<String> names(Options options) {
    String name = options.require("name");
    int count = options.number("count", 1, MOST_VMS).orElse(1);
    int longest = LONGEST_NAME - (count == 1 ? 0 : ("-" + count).length());
    if (name.length() > longest || !NAME.matcher(name).matches()) {
      throw Refusal.invalid(
          ("The variable 'name' must be at most %d letters, digits and hyphens, with no hyphen"
                  + " first or last, such as web-1.")
              .formatted(longest));
    }
    return count == 1
        ? List.of(name)
        : IntStream.rangeClosed(1, count).mapToObj(number -> name + "-" + number).toList();
  }

  private static Optional<String> reference(Options options, String variable) {
    Optional<String> given = options.get(variable);
    if (given
        .filter(
            text ->
                text.length() > LONGEST_REFERENCE || text.chars().anyMatch(Character::isISOControl))
        .isPresent()) {
      throw Refusal.invalid(
          "The variable '%s' must be a name or an id: one line of at most %d characters."
              .formatted(variable, LONGEST_REFERENCE));
    }
    return given;
  }
}
