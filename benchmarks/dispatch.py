"""Times `trimtab dispatch --replay` against EASY in Python, in turns and each in a new process.

It gives the medians of the whole commands, which start, read the log and write the starts, and of the
simulations alone. A peer is a Python file with read(path) -> (jobs, processors) and easy(jobs, processors).
"""

import argparse
import glob
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
PEER = """
import pathlib, runpy, sys, time
peer = runpy.run_path(sys.argv[1])
jobs, processors = peer["read"](pathlib.Path(sys.argv[2]))
began = time.perf_counter()
starts = peer["easy"](jobs, processors)
print(time.perf_counter() - began)
pathlib.Path(sys.argv[3]).write_text("".join(f"{job},{start:.0f}\\n" for job, start in enumerate(starts)))
"""


def timed(*command):
    began = time.perf_counter()
    said = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return time.perf_counter() - began, said


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("log")
parser.add_argument("--peer", default=HERE / "easy_peer.py")
parser.add_argument("--runs", type=int, default=5)
parser.add_argument("--trimtab", default=HERE.parent / "trimtab")
parser.add_argument("--java-args", help="a file with the class path; by default the launcher's")
args = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    out = Path(folder, "starts.csv")
    command = [args.trimtab, "dispatch", args.log, "--replay", "--out", out]
    timed(*command)  # builds, if need be
    builds = map(Path, glob.glob(str(HERE.parent / "target/launcher/*/java.args")))
    java_args = args.java_args or max(builds, key=lambda file: file.stat().st_mtime)
    java = ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", f"@{java_args}"]
    runs = []
    for _ in range(args.runs):
        peer_whole, peer_alone = timed(sys.executable, "-c", PEER, args.peer, args.log, out)
        whole, _ = timed(*command)
        _, alone = timed(*java, HERE / "ReplayTime.java", args.log)
        runs.append((whole, peer_whole, float(alone), float(peer_alone)))

medians = [statistics.median(column) for column in zip(*runs)]
for name, (ours, theirs) in (("Whole command", medians[:2]), ("Simulation", medians[2:])):
    print(f"{name:14} Trimtab {ours:6.2f} s   Python's EASY {theirs:6.2f} s   ratio {ours / theirs:.2f}")
