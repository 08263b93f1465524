-- The files of watched folders for which a run has been started, as they were at that moment.
create table trimtab_watched_file (
  path        varchar primary key,
  bytes       bigint not null,
  modified_ms bigint not null
);
insert into trimtab_mutex values ('WATCH');
