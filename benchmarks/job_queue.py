#!/usr/bin/env python3
"""Times dispatch-job on a server with a simulated cluster: from a start to its submission, and many jobs at once."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from server_cycle import HERE, Client

SINGLES = 30
WARM_UP = 200
CALLERS = 4


def start(client: Client) -> str:
    return client.start("dispatch-job", type="tiles", size="10")


def to_submission(client: Client) -> float:
    began = time.perf_counter()
    run = start(client)
    while client.call("pipeline", f"/api/runs/{run}")["results"]["job"]["state"] in ("waiting", "matched"):
        time.sleep(0.02)
    took = time.perf_counter() - began
    client.call("pipeline", f"/api/runs/{run}?wait=60&until=ended")
    return took


def at_once(client: Client, jobs: int) -> str:
    began = time.perf_counter()
    with ThreadPoolExecutor(CALLERS) as callers:
        runs = list(callers.map(lambda _: start(client), range(jobs)))
    queued = time.perf_counter()
    states = [client.call("pipeline", f"/api/runs/{run}?wait=600&until=ended")["state"] for run in reversed(runs)]
    ended = time.perf_counter()
    return f"{jobs} jobs: {queued - began:.1f} s to start all, {ended - began:.1f} s until all had ended, {states.count('succeeded')} succeeded"


def measure(trimtab: str, counts: list[int], data: Path) -> None:
    (data / "settings.yml").write_text(json.dumps({"trimtab": {"clusters": {"big": {"type": "simulated", "speed": 60}}}}))
    command = [trimtab, "serve", "--port", "0", "--data", data, "--settings", data / "settings.yml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            client = Client(server.stdout.readline().split()[-1], data)
            client.start("request-standing-approval", kind="dispatch-job", template="tiles", maxPerHour="1000000")
            client.call("approver", f"/engine-rest/task/{client.call('approver', '/engine-rest/task')[0]['id']}/complete", decision="approve")
            at_once(client, WARM_UP)
            times = [to_submission(client) for _ in range(SINGLES)]
            print(f"From start to submission: median {statistics.median(times):.2f} s, longest of {SINGLES} {max(times):.2f} s", flush=True)
            for count in counts:
                print(at_once(client, count), flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", type=int, nargs="*", default=[100, 1000])
    parser.add_argument("--trimtab", default=HERE.parent / "trimtab")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(arguments.trimtab, arguments.jobs, Path(folder))
