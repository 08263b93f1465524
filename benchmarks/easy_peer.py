"""EASY backfilling in plain Python, as one would first write it: what benchmarks/dispatch.py times by default."""

import gzip
import heapq
import math


def read(path):
    """Each job as (submit, run, asked, width), and the machine's processors."""
    jobs, processors = [], 0
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as log:
        for line in log:
            fields = line.split()
            if "MaxProcs:" in fields:
                processors = int(fields[-1])
            elif fields and not fields[0].startswith(";"):
                submit, run, allocated, requested, asked = (int(fields[i]) for i in (1, 3, 4, 7, 8))
                width = requested if requested > 0 else allocated
                if min(run, asked) > 0 and 0 < width <= processors:
                    jobs.append((submit, min(run, asked), asked, width))
    return jobs, processors


def booking(width, free, running):
    """When a job of this width is sure of room, and how many processors it leaves then."""
    when = None
    for limit, freed in sorted(job[1:] for job in running):
        if free >= width and limit > when:
            break
        when, free = limit, free + freed
    return when, free - width


def easy(jobs, processors):
    """Each job's start."""
    starts, queue, running, free, coming = [0] * len(jobs), [], [], processors, 0
    while queue or coming < len(jobs):
        now = min(running[0][0] if running else math.inf, jobs[coming][0] if coming < len(jobs) else math.inf)
        while running and running[0][0] == now:
            free += heapq.heappop(running)[2]
        while coming < len(jobs) and jobs[coming][0] == now:
            queue.append(coming)
            coming += 1
        passed, booked_for, spare = [], math.inf, 0
        for index in queue:
            _, run, asked, width = jobs[index]
            if width > free or (now + asked > booked_for and width > spare):
                if not passed:
                    booked_for, spare = booking(width, free, running)
                passed.append(index)
            else:
                starts[index] = now
                free -= width
                spare -= width if now + asked > booked_for else 0
                heapq.heappush(running, (now + run, now + asked, width))
        queue = passed
    return starts
