package dev.trimtab.delegates.engine.security;

import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.observations.Reviews;
import java.util.Locale;

/** The groups that ship, each with the login that the first start makes for it. */
public enum Role {
  ADMIN(Caller.ADMINS, "Administrators"),
  OPERATOR(Caller.OPERATORS, "Operators"),
  APPROVER("approvers", "Approvers"),
  REVIEWER(Reviews.GROUP, "Reviewers of observations"),
  PIPELINE("pipelines", "Pipelines"),
  WORKER("workers", "Workers"),
  MONITOR("monitors", "Metrics scrapers");

  private final String group;
  private final String title;

  Role(String group, String title) {
    this.group = group;
    this.title = title;
  }

  public String group() {
    return group;
  }

  public String user() {
    return name().toLowerCase(Locale.ROOT);
  }

  String title() {
    return title;
  }
}
