package dev.trimtab.delegates.projects;

/** The groups that apply for projects and review them. They ship with no logins. */
public enum ProjectGroup {
  APPLICANTS("applicants", "Project applicants"),
  MENTORS("mentors", "Project mentors"),
  COLLEGE("college-reviewers", "College reviewers of projects"),
  UNIVERSITY("university-reviewers", "University reviewers of projects"),
  ENTERPRISE("enterprise-reviewers", "Enterprise reviewers of projects");

  private final String id;
  private final String title;

  ProjectGroup(String id, String title) {
    this.id = id;
    this.title = title;
  }

  public String id() {
    return id;
  }

  public String title() {
    return title;
  }
}
