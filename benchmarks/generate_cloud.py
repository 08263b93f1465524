"""Writes the three files of `trimtab migrate`: generate_cloud.py FOLDER HOSTS VMS HOURS.

The first of each ten hosts has a third more VMs than the others, and is over its limit by the trace's end.
With two hosts it has them all, as in the ECPRF paper: examples/cloud is `2 14 24`.
"""

import math
import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

END, STEP, VCPUS = datetime(2024, 5, 2, 14), timedelta(minutes=5), 4

folder, (hosts, vms, hours) = Path(sys.argv[1]), map(int, sys.argv[2:])
seats = [0] if hosts == 2 else [h for h in range(hosts) for _ in range(3 if h % 10 else 4)]
crowd = vms * seats.count(0) / len(seats)
times = [END - STEP * age for age in reversed(range(12 * hours))]
stamps = [(f"{time:%Y-%m-%dT%H:%M:%SZ}", time.hour + time.minute / 60) for time in times]
dice = random.Random(1)
folder.mkdir(parents=True, exist_ok=True)

with open(folder / "hosts.csv", "w") as out:
    out.write("host,cpu,memory,idle_watts,peak_watts,limit_watts\n")
    for host in range(hosts):
        out.write(f"compute-{host + 1},{round(crowd * 16 / 7)},{round(crowd * 64 / 7)}Gi,234,1000,800\n")

with open(folder / "vms.csv", "w") as listed, open(folder / "usage.csv", "w") as usage:
    listed.write("vm,cpu,memory,host\n")
    usage.write("series,timestamp,cpu_cores\n")
    for vm in range(vms):
        name = f"vm-{vm + 1:0{len(str(vms))}}"
        listed.write(f"{name},{VCPUS},{dice.choice((4, 8))}Gi,compute-{seats[vm % len(seats)] + 1}\n")
        peak, peak_hour = dice.uniform(1, 3), dice.gauss(14, 1.5)
        for stamp, hour in stamps:
            daily = 0.65 + 0.35 * math.cos((hour - peak_hour) * math.pi / 12)
            usage.write(f"{name},{stamp},{peak * daily * dice.uniform(0.95, 1.05):.2f}\n")
