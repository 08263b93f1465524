package dev.trimtab.algorithms.plan;

import java.util.List;

/**
 * What an approver sees of one action.
 *
 * @param note where the charts come from, or why there are none
 */
public record Picture(List<Chart> charts, String note) {
  public static Picture none(String why) {
    return new Picture(List.of(), why);
  }
}
