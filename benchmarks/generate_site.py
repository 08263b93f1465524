"""Writes a job log and the feeds of `trimtab green`: generate_site.py FOLDER DAYS JOBS_A_DAY.

The feeds begin a week before the jobs and end two days after them. examples/site is `7 20`, beside its site.yml.
"""

import math
import random
import sys
from datetime import datetime, timedelta, timezone
from pathlib import Path

ZERO, PROCESSORS = datetime(2024, 6, 3, tzinfo=timezone.utc), 80
KINDS = [(1, 1200), (4, 3600), (8, 7200), (16, 10800), (32, 7200)]  # a user's processors, and usual seconds

folder, (days, jobs_a_day) = Path(sys.argv[1]), map(int, sys.argv[2:])
dice = random.Random(1)
folder.mkdir(parents=True, exist_ok=True)

with open(folder / "energy.csv", "w") as out:
    out.write("timestamp,solar_fraction,price_eur_per_mwh,grams_per_kwh\n")
    for day in range(-7, days + 2):
        clear, level = dice.uniform(0.45, 0.85), dice.uniform(85, 105)
        for hour in range(24):
            sun = clear * max(0, math.sin(math.pi * (hour - 3.5) / 15)) ** 2
            evening = math.exp(-((hour - 18) ** 2) / 5)
            price, grams = level - 130 * sun + 90 * evening, 400 - 280 * sun + 60 * evening
            out.write(f"{ZERO + timedelta(days=day, hours=hour):%Y-%m-%dT%H:%MZ},{sun:.3f},{price:.2f},{grams:.0f}\n")

with open(folder / "jobs.swf", "w") as out:
    out.write(f"; Made by benchmarks/generate_site.py\n; UnixStartTime: {ZERO.timestamp():.0f}\n; MaxProcs: {PROCESSORS}\n")
    submits = sorted(86400 * day + round(dice.triangular(0, 86400, 60000)) for day in range(days) for _ in range(jobs_a_day))
    for job, submit in enumerate(submits, 1):
        user = dice.randrange(len(KINDS))
        size, usual = KINDS[user]
        run = round(usual * dice.uniform(0.7, 1.3))
        out.write(f"{job} {submit} -1 {run} {size} -1 -1 {size} {usual * 3 // 2} -1 1 {user + 1} 1 {user + 1} 1 1 -1 -1\n")
