create table trimtab_observation (
  id       varchar primary key,
  run_id   varchar not null references trimtab_run (id) on delete cascade,
  position integer not null,
  state    varchar not null,
  work     varchar not null, -- JSON: its files, output and options
  tags     varchar not null, -- JSON
  attempt  varchar,
  findings varchar,          -- JSON
  output   varchar,
  reviewer varchar,
  reason   varchar
);
create index trimtab_observation_run on trimtab_observation (run_id, position);
create index trimtab_observation_state on trimtab_observation (state);
