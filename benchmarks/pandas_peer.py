#!/usr/bin/env python3
"""The peer to beat: two weeks' 95th percentile of CPU, and peak memory plus 15%, as Robusta KRR advises."""

import sys

import pandas

rows = pandas.read_csv(sys.argv[1])
age = pandas.to_datetime(rows.timestamp).pipe(lambda times: times.max() - times)
by_series = rows[age.dt.days < 14].groupby("series")
pandas.DataFrame(
    {"cpu_cores": by_series.cpu_cores.quantile(0.95), "memory_bytes": 1.15 * by_series.memory_bytes.max()}
).to_csv(sys.stdout)
