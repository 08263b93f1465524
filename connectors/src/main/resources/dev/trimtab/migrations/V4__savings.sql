-- What ended plans promised and realised, added up in steps of several sizes. No plan is named, so
-- these totals outlast the plans that retention removes.
create table trimtab_saving (
  period    varchar not null,
  starts_at timestamp with time zone not null,
  cluster   varchar not null,
  what      varchar not null,
  unit      varchar not null,
  baseline  varchar not null,
  first_at  timestamp with time zone not null,
  promised  double precision not null default 0,
  measured  double precision not null default 0,
  modelled  double precision not null default 0,
  -- Each amount times the seconds of the step that had passed when it came.
  promised_lag double precision not null default 0,
  realised_lag double precision not null default 0,
  primary key (period, starts_at, cluster, what, unit, baseline)
);
insert into trimtab_mutex values ('SAVINGS');

create index trimtab_ledger_event on trimtab_ledger (event);
create index trimtab_plan_reverts on trimtab_plan (reverts);
create index trimtab_plan_counts on trimtab_plan (cluster, kind, state);
