# Laid over application.yml, for `trimtab rightsize --settings examples/settings.yml`.
trimtab:
  prices:
    core-hour: 0.03
    gib-hour: 0.004
    currency: EUR
