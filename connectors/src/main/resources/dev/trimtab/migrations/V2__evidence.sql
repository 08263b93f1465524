-- What an approver can judge an action by, as JSON. It never changes.
alter table trimtab_action add column evidence varchar default '{"risks":[],"recipe":null}' not null;
