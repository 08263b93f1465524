package dev.trimtab.algorithms.plan;

import java.util.List;

/**
 * What an approver must read about something before allowing it. It is shown in full.
 *
 * @param title such as "Deployment shop/web"
 * @param about the targets of the actions that it tells of
 */
public record Facts(String title, List<String> about, List<Fact> rows) {
  /**
   * One row, such as "Images". Each value is shown apart and to the letter, and no value reads as
   * "none".
   */
  public record Fact(String label, List<String> values) {}

  public Facts {
    about = List.copyOf(about);
    rows = List.copyOf(rows);
  }
}
