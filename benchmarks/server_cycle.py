#!/usr/bin/env python3
"""Times whole follow cycles on a server with a 2 GB heap: from the start of a run over REST to its last write."""

import argparse
import base64
import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHANGING = 20  # One container in twenty changes in a cycle: 14 changes a day for each.


def trace(containers: int) -> Path:
    file = HERE.parent / "target" / f"usage-{containers}.csv"
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        with open(f"{file}.part", "w") as out:
            subprocess.run([sys.executable, HERE / "generate.py", "--series", str(containers), "--days", "9"], stdout=out, check=True)
        os.rename(f"{file}.part", file)
    return file


class Client:
    def __init__(self, address: str, data: Path):
        self.address = address
        self.passwords = dict(line.split("=") for line in (data / "initial-passwords").read_text().split())

    def call(self, user: str, path: str, **variables: str):
        body = json.dumps({"variables": {name: {"value": value} for name, value in variables.items()}}).encode()
        login = base64.b64encode(f"{user}:{self.passwords[user]}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
        with urllib.request.urlopen(urllib.request.Request(self.address + path, body if variables else None, headers)) as reply:
            return json.loads(reply.read() or "null")

    def start(self, process: str, **variables: str) -> str:
        return self.call("pipeline", f"/engine-rest/process-definition/key/{process}/start", cluster="big", **variables)["id"]

    def until(self, path: str, done):
        while not done(answer := self.call("pipeline", path)):
            time.sleep(0.1)
        return answer


def cycle(client: Client) -> str:
    began = time.perf_counter()
    run = client.start("right-size-containers", mode="follow")
    state = client.until(f"/api/runs/{run}", lambda state: state["planId"] or state["state"] != "running")
    planned = time.perf_counter()
    plan = client.until(f"/api/plans/{state['planId']}", lambda plan: plan["actions"][-1]["state"] != "pending")
    ended = time.perf_counter()
    return f"{planned - began:.1f} s to plan, {ended - began:.1f} s in all, {len(plan['actions'])} changes, by {plan['forecast']}"


def measure(containers: int, data: Path) -> None:
    settings = {
        "clusters": {"big": {"type": "simulated", "usage": str(trace(containers)), "speed": 0}},
        "limits": {"max-actions": max(1, containers // CHANGING)},
        "apply": {"in-place-per-minute": containers},
    }
    (data / "settings.yml").write_text(json.dumps({"trimtab": settings}))
    command = [HERE.parent / "trimtab", "serve", "--port", "0", "--data", data, "--settings", data / "settings.yml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "JAVA_OPTS": "-Xmx2g"}) as server:
        try:
            client = Client(server.stdout.readline().split()[-1], data)
            client.call("pipeline", f"/api/runs/{client.start('train-model', model='auto')}?wait=600")
            client.start("request-standing-approval", kind="right-size-containers", maxPerHour=str(containers))
            client.call("approver", f"/engine-rest/task/{client.call('approver', '/engine-rest/task')[0]['id']}/complete", decision="approve")
            for number in (1, 2, 3):
                print(f"{containers} containers, cycle {number}: {cycle(client)}", flush=True)
        finally:
            server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("containers", type=int, nargs="*", default=[1000, 10000])
    for count in parser.parse_args().containers:
        with tempfile.TemporaryDirectory() as folder:
            measure(count, Path(folder))
