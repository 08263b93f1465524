#!/usr/bin/env python3
"""Starts many small observations over REST for two workers, kills one while it holds a task, and checks every result."""

import argparse
import base64
import http.client
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

HERE = Path(__file__).resolve().parent
TRIMTAB = HERE.parent / "trimtab"
PROCESS = "preprocess-observation"
LONGEST_STANDSTILL = 120


class Client:
    def __init__(self, address: str, data: Path):
        self.connection = http.client.HTTPConnection(address.split("/")[2])
        self.passwords = dict(line.split("=", 1) for line in (data / "initial-passwords").read_text().split())

    def call(self, user: str, path: str, body=None):
        login = base64.b64encode(f"{user}:{self.passwords[user]}".encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
        self.connection.request("POST" if body else "GET", path, body and json.dumps(body).encode(), headers)
        reply = self.connection.getresponse()
        text = reply.read()
        if reply.status != 200:
            sys.exit(f"{path}: HTTP {reply.status} {text.decode()}")
        return json.loads(text)

    def start(self, file: Path) -> str:
        variables = {"input": {"value": f"raw/{file.name}"}}
        return self.call("pipeline", f"/engine-rest/process-definition/key/{PROCESS}/start", {"variables": variables})["id"]

    def running(self) -> int:
        return self.call("admin", "/engine-rest/process-instance/count")["count"]

    def held_by(self, worker: str) -> list[str]:
        tasks = self.call("admin", "/engine-rest/external-task?locked=true")
        return [task["processInstanceId"] for task in tasks if task["workerId"].startswith(f"{worker}/")]


def cpu_seconds(process: subprocess.Popen) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def launch(stack: ExitStack, *arguments, **options) -> subprocess.Popen:
    process = stack.enter_context(subprocess.Popen([TRIMTAB, *arguments], **options))
    stack.callback(process.terminate)
    return process


def kill_while_busy(client: Client, worker: subprocess.Popen, name: str) -> str | None:
    """Frozen first, so that the task is surely in its hands when it dies. Returns that task's run."""
    worker.send_signal(signal.SIGSTOP)
    try:
        time.sleep(0.5)
        for run in client.held_by(name):
            worker.kill()
            return run
        return None
    finally:
        if worker.returncode is None:
            os.kill(worker.pid, signal.SIGCONT)


def generate(count: int, raw: Path) -> list[Path]:
    subprocess.run([TRIMTAB, "--help"], stdout=subprocess.DEVNULL, check=True)
    class_path = max((HERE.parent / "target" / "launcher").glob("*/java.args"), key=os.path.getmtime)
    subprocess.run(["java", f"@{class_path}", HERE / "SmallObservations.java", raw, str(count)], check=True)
    return sorted(raw.iterdir())


def check(client: Client, runs: list[str], inputs: list[Path], results: Path) -> list[str]:
    states = Counter(client.call("pipeline", f"/api/runs/{run}")["state"] for run in runs)
    problems = [f"{count} runs are {state}" for state, count in states.items() if state != "succeeded"]
    found = {str(file.relative_to(results)) for file in results.rglob("*") if file.is_file()}
    expected = {f"{file.stem}.calibrated.fits{ending}" for file in inputs for ending in ("", ".svg")}
    return problems + [f"missing: {name}" for name in expected - found] + [f"stray: {name}" for name in found - expected]


def soak(count: int, folder: Path, stack: ExitStack) -> list[str]:
    raw, results, data = (folder / name for name in ("raw", "results", "data"))
    for made in (raw, results):
        made.mkdir()
    inputs = generate(count, raw)
    folders = {"inputs": {"raw": str(raw)}, "outputs": {"results": str(results)}}
    (folder / "settings.yml").write_text(json.dumps({"trimtab": {"observations": folders, "worker": {"embedded": False}}}))
    server = launch(stack, "serve", "--port", "0", "--data", data, "--settings", folder / "settings.yml", stdout=subprocess.PIPE, text=True)
    address = server.stdout.readline().split()[-1].rstrip("/")
    client = Client(address, data)
    login = ["--server", address, "--user", "worker", "--password-file", data / "initial-passwords"]
    mounts = ["--folder", f"raw={raw}", "--folder", f"results={results}"]
    victim, survivor = (
        launch(stack, "worker", "--name", name, *login, *mounts, stdout=stack.enter_context(open(folder / f"{name}.log", "w")))
        for name in ("victim", "survivor")
    )

    began, cpu_before = time.perf_counter(), cpu_seconds(server)
    runs, orphan, killed_at, victim_cpu = [], None, 0.0, 0.0

    def try_to_kill() -> None:
        nonlocal orphan, killed_at, victim_cpu
        victim_cpu = cpu_seconds(victim)
        orphan, killed_at = kill_while_busy(client, victim, "victim"), time.perf_counter() - began

    for number, file in enumerate(inputs):
        runs.append(client.start(file))
        if not orphan and number >= count // 3 and number % 10 == 0:
            try_to_kill()
    started = time.perf_counter() - began
    left, moved_at, orphan_ended = count, started, 0.0
    while left:
        time.sleep(0.25)
        if not orphan:
            try_to_kill()
        now, running = time.perf_counter() - began, client.running()
        if running < left:
            left, moved_at = running, now
        elif now - moved_at > LONGEST_STANDSTILL:
            break
        if orphan and not orphan_ended and client.call("pipeline", f"/api/runs/{orphan}")["state"] != "running":
            orphan_ended = now

    print(f"{count} observations of {inputs[0].stat().st_size // 1000} kB: started in {started:.1f} s, ended in {moved_at:.1f} s")
    print(f"A worker was killed at {killed_at:.1f} s, and the run that it held had ended at {orphan_ended:.1f} s")
    print(f"CPU: server {cpu_seconds(server) - cpu_before:.1f} s, workers {cpu_seconds(survivor):.1f} s and {victim_cpu:.1f} s")
    print(f"The H2 file has {(data / 'trimtab.mv.db').stat().st_size // 10**6} MB")
    return check(client, runs, inputs, results) + ([] if orphan else ["no worker was caught with a task"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("observations", type=int, nargs="?", default=2000)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as processes:
        found = soak(parser.parse_args().observations, Path(scratch), processes)
    print("\n".join(found[:20]) or "Every run succeeded with exactly one output and its plot, and no other file is left.")
    sys.exit(1 if found else 0)
