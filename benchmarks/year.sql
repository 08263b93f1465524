-- Fills a stopped server's new H2 database with a year of five-minute plans that retention never folded:
-- 100,000 plans with 3 actions and 9 ledger entries each. docs/cockpit.md has the commands.
set @saved = '[{"what":"CPU","amount":0.5,"unit":"cores","baseline":"before","basis":"MEASURED"},'
  || '{"what":"memory","amount":1,"unit":"GiB","baseline":"before","basis":"MEASURED"}]';

insert into trimtab_plan (id, run_id, kind, cluster, selection, method, tuning, reverts, requester, observed_at,
  cool_down_seconds, one_wave, summary, created_at, expires_at, state)
select 'p' || x, 'r' || x, 'right-size-containers', 'demo', '', 'trimtab', true,
  case when mod(x, 1000) = 0 then 'p1' end, 'scheduler', current_timestamp, 0, true, 'Resize 3 containers',
  dateadd(minute, 5 * (x - 100000), current_timestamp), current_timestamp,
  case when mod(x, 100) = 1 then 'PARTLY_APPLIED' else 'VERIFIED' end
from system_range(1, 100000);

insert into trimtab_action (plan_id, number, wave, prerequisites, target, before_json, after_json, before_text,
  after_text, why, grows, promised, realised, state, started_at)
select id, x, 1, '[]', 'target' || x, '{}', '{}', '1 core', '500m', 'It is idle.', false, @saved, @saved, 'VERIFIED', created_at
from trimtab_plan, system_range(1, 3);

insert into trimtab_ledger (recorded_at, actor, event, cluster, plan_id, target, detail, promised, realised)
select created_at, 'trimtab',
  case when x = 8 and state = 'PARTLY_APPLIED' then 'action-undone' when x = 9 then 'plan-verified' else 'action-applied' end,
  cluster, id, 'target1', 'Healthy.', casewhen(x = 9, @saved, '[]'), casewhen(x = 9, @saved, '[]')
from trimtab_plan, system_range(1, 9);

insert into trimtab_saving (period, starts_at, cluster, what, unit, baseline, first_at, promised, measured)
select period, starts_at, 'demo', what, unit, 'before', starts_at, sin(x) + 0.1, sin(x) + 0.09
from (
  select period, x, dateadd(second, -step * x, date_trunc(hour, current_timestamp)) as starts_at
  from (values ('DAY', 300, 288), ('MONTH', 3600, 720)) periods (period, step, steps), system_range(0, 720) where x < steps
  union all
  select 'ALL', x, dateadd(day, -x, date_trunc(day, current_timestamp at time zone 'UTC')) from system_range(0, 364)
), (values ('CPU', 'cores'), ('memory', 'GiB')) figures (what, unit);
