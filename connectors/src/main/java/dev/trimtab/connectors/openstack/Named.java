package dev.trimtab.connectors.openstack;

import static java.util.stream.Collectors.joining;

import dev.trimtab.connectors.cloud.CloudRefusal;
import java.util.List;
import java.util.function.Function;

/** A project, or anything else of which only the id and the name matter. */
record Named(String id, String name) {
  /**
   * The one that has this id, or else this name.
   *
   * @param what such as "flavour of project shop"
   */
  static <T> T pick(List<T> all, Function<T, Named> naming, String wanted, String what) {
    List<T> byId = all.stream().filter(one -> naming.apply(one).id().equals(wanted)).toList();
    List<T> found =
        byId.isEmpty()
            ? all.stream().filter(one -> naming.apply(one).name().equals(wanted)).toList()
            : byId;
    if (found.isEmpty()) {
      throw new CloudRefusal("No %s is named \"%s\".".formatted(what, wanted));
    }
    if (found.size() > 1) {
      throw new CloudRefusal(
          "More than one %s is named \"%s\". Give its id: %s."
              .formatted(
                  what,
                  wanted,
                  found.stream()
                      .limit(5)
                      .map(one -> naming.apply(one).id())
                      .collect(joining(" or "))));
    }
    return found.get(0);
  }
}
