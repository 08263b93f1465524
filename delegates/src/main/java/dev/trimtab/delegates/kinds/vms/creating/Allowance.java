package dev.trimtab.delegates.kinds.vms.creating;

import static dev.trimtab.algorithms.power.model.Size.GIB;
import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.connectors.cloud.Blueprint;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;

/** A project's quota, less what open plans have promised, in terms of VMs of one size. */
final class Allowance {
  /** One kind of quota. Infinity is no limit. */
  private record Line(String unit, double each, double unused, double promised) {
    double leftAfter(int count) {
      return unused - promised - count * each;
    }
  }

  private final List<Line> lines;
  private final List<Promise> promises;

  Allowance(Blueprint blueprint, List<Promise> all) {
    promises = all.stream().filter(one -> !one.placed() && one.isOf(blueprint.template())).toList();
    Size promised =
        promises.stream().map(one -> one.vm().recipe().size()).reduce(Size.NONE, Size::plus);
    Size each = blueprint.size();
    Blueprint.Quota quota = blueprint.quota();
    lines =
        List.of(
            new Line("VMs", 1, quota.vms(), promises.size()),
            new Line("vCPUs", each.vcpus(), quota.vcpus(), promised.vcpus()),
            new Line(
                "GiB of memory",
                each.memoryBytes() / GIB,
                quota.memoryBytes() / GIB,
                promised.memoryBytes() / GIB));
  }

  /** Sentences with the figures and the remedy, if so many do not fit. */
  Optional<String> shortage(int count) {
    String lacking =
        lines.stream()
            .filter(line -> line.leftAfter(count) < 0)
            .map(
                line ->
                    "%s: %s needed, %s left"
                        .formatted(line.unit, number(count * line.each), number(line.leftAfter(0))))
            .collect(joining("; "));
    return lacking.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The project has too little quota (%s).%s Ask for less, or have the quota raised."
                .formatted(lacking, Promise.inWords(promises)));
  }

  /** Such as "12 vCPUs". */
  List<String> leftAfter(int count) {
    return lines.stream()
        .map(
            line ->
                (Double.isFinite(line.unused) ? number(line.leftAfter(count)) : "unlimited")
                    + " "
                    + line.unit)
        .toList();
  }

  /** Such as "2 vCPUs, 4 GiB of memory, 20 GiB of disk". */
  static String inWords(Size size) {
    return "%s vCPUs, %s GiB of memory, %s GiB of disk"
        .formatted(
            number(size.vcpus()), number(size.memoryBytes() / GIB), number(size.diskBytes() / GIB));
  }

  private static String number(double amount) {
    return BigDecimal.valueOf(Math.max(0, amount))
        .setScale(2, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
