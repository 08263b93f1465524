-- One row for each worker and five minutes of its cluster's clock.

create table trimtab_worker_load (
  cluster varchar not null,
  slot    bigint not null, -- the epoch second at which it starts
  worker  varchar not null,
  report  varchar not null,
  primary key (cluster, slot, worker)
);
