-- What an action made, such as a VM's id and addresses. Only its kind reads this.
alter table trimtab_action add column product varchar;
