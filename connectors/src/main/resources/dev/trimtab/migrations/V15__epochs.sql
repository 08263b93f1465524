-- Green epochs. Times are in epoch seconds on the cluster's clock, unless marked as wall time.

create table trimtab_epoch (
  id          varchar primary key,
  run_id      varchar not null unique,
  cluster     varchar not null,
  goal        varchar not null,
  method      varchar not null,
  observed_at bigint not null,
  ends_at     bigint not null,
  horizon     bigint not null, -- the end of what its plan looked at
  state       varchar not null,
  began_at    bigint,
  planned_at  bigint, -- its last replan; null if another is due
  spare       integer not null default 0 -- the processors that it keeps awake for jobs to come
);
create index trimtab_epoch_cluster on trimtab_epoch (cluster, state);

-- What an epoch may do, from its approved actions. Only its kind reads the terms.
create table trimtab_leave (
  epoch_id varchar not null references trimtab_epoch (id) on delete cascade,
  target   varchar not null,
  terms    varchar not null,
  primary key (epoch_id, target)
);

-- Who steers a cluster now, and what has to be handed back.
create table trimtab_helm (
  cluster    varchar primary key,
  busy_until timestamp with time zone not null, -- wall time
  owing      boolean not null default false, -- whether a leave has ended and left something in place
  set_point  varchar -- the last one for the battery, as JSON
);

create table trimtab_sleeper (
  cluster varchar not null,
  node    varchar not null,
  primary key (cluster, node)
);

-- Written before the batch system is called, so a job's start time is one of the two or not ours.
create table trimtab_deferral (
  cluster   varchar not null,
  target    varchar not null,
  submit    bigint not null,
  own_start bigint not null,
  start_at  bigint not null,
  previous  bigint not null,
  overruled boolean not null,
  primary key (cluster, target)
);

create table trimtab_seen_job (
  cluster    varchar not null,
  target     varchar not null,
  job        varchar not null, -- JSON
  arrived_at bigint not null,
  processors integer not null,
  started_at bigint,
  ended_at   bigint,
  succeeded  boolean not null,
  primary key (cluster, target)
);
create index trimtab_seen_job_ended on trimtab_seen_job (cluster, ended_at);

create table trimtab_battery_level (
  cluster varchar not null,
  read_at bigint not null,
  kwh     double precision not null,
  primary key (cluster, read_at)
);
