-- What a plan shows as a whole. Neither table's rows ever change.
create table trimtab_overview (
  plan_id varchar primary key references trimtab_plan (id),
  content varchar not null -- JSON
);

create table trimtab_attachment (
  plan_id  varchar not null references trimtab_plan (id),
  position integer not null,
  digest   varchar not null, -- of the file's text
  content  varchar not null, -- JSON
  primary key (plan_id, position)
);
create index trimtab_attachment_digest on trimtab_attachment (digest);
