-- What hosts draw. Times are in epoch seconds, on the cluster's clock.

-- A host's newest reading in each five minutes. An unknown reading has no row.
create table trimtab_power_reading (
  cluster   varchar not null,
  starts_at bigint not null,
  host      varchar not null,
  read_at   bigint not null,
  watts     double precision not null,
  source    varchar not null,
  cores     double precision, -- what its VMs used, if that is known
  primary key (cluster, starts_at, host)
);

-- The last try at each host: its watts and their source, or why there were none.
create table trimtab_power_host (
  cluster    varchar not null,
  host       varchar not null,
  tried_at   bigint not null,
  watts      double precision,
  source     varchar,
  why_unread varchar,
  primary key (cluster, host)
);

-- The last five minutes that some node set out to collect.
create table trimtab_power_claim (
  cluster   varchar primary key,
  starts_at bigint not null
);

insert into trimtab_mutex values ('POWER');
