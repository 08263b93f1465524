package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.plan.Attachment;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.algorithms.rightsizing.Resources;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * What a project's pods may have at once. Before a grant and after a withdrawal it is nothing.
 *
 * @param withdrawn tells the end of a withdrawal from that of a reverted grant
 */
public record Quota(
    String project, String title, String namespace, Resources amount, boolean withdrawn) {
  /** The same for the same project, so that a repeated grant finds what the first one made. */
  public static String namespaceOf(String projectId) {
    return "project-" + Attachment.digestOf(projectId).substring(0, 10);
  }

  /** In whole millicores and mebibytes. */
  static Resources amountOf(Share share) {
    return new Resources(
        Math.max(1, Math.round(share.cores() * 1000)),
        Math.max(1, Math.round(share.memoryGib() * 1024)) * Resources.MIB);
  }

  static double gibibytes(Resources amount) {
    return (double) amount.memoryBytes() / Resources.GIB;
  }

  /** Such as "4 cores, 16 GiB". */
  static String inWords(Resources amount) {
    return "%s %s, %s GiB"
        .formatted(
            plain(amount.cores()),
            amount.millicores() == 1000 ? "core" : "cores",
            plain(gibibytes(amount)));
  }

  static String plain(double number) {
    return BigDecimal.valueOf(number)
        .setScale(3, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  boolean admitsPods() {
    return !amount.equals(Resources.NONE);
  }

  Quota with(Resources other) {
    return new Quota(project, title, namespace, other, false);
  }

  Quota afterWithdrawal() {
    return new Quota(project, title, namespace, Resources.NONE, true);
  }

  /** Not the bare namespace, whose lock would cover every workload in it. */
  String target() {
    return namespace + "/quota";
  }
}
