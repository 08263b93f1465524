-- One row. Every change to a project raises it first, so revisions commit in order.
create table trimtab_project_revision (
  revision bigint not null
);
insert into trimtab_project_revision (revision) values (0);

-- No reference to trimtab_run: a project outlives its run's record.
create table trimtab_project (
  id       varchar primary key,
  revision bigint not null unique,
  document varchar -- JSON; null once deleted: the row stays, for the search indexes
);

create table trimtab_project_file (
  id         varchar primary key,
  project_id varchar not null references trimtab_project (id),
  content    bytea not null
);
create index trimtab_project_file_project on trimtab_project_file (project_id);
