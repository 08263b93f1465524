#!/usr/bin/env python3
"""Writes made-up usage, one sample every few minutes, to standard output. The same options give the same file."""

import argparse
import math
import random
from datetime import datetime, timedelta

START = datetime(2024, 3, 4)
MIB = 2**20
NAMES = ["shop/web/nginx", "shop/web/app", "shop/cart/redis", "data/postgres/postgres", "data/export/worker"]


def samples(number: int, days: int, minutes: int):
    """A daily cycle with noise and rare bursts, as (cores, bytes)."""
    rng = random.Random(number)
    cores, memory, phase = rng.uniform(0.05, 1.5), rng.uniform(100, 2000) * MIB, rng.random()
    for minute in range(0, days * 1440, minutes):
        cycle = math.sin(2 * math.pi * (minute / 1440 + phase))
        burst = 2 if rng.random() < 0.005 else 1
        yield cores * (1 + 0.5 * cycle) * rng.uniform(0.85, 1.15) * burst, memory * (1 + 0.1 * cycle + 0.05 * rng.random())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=200)
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--minutes", type=int, default=5, help="between samples")
    args = parser.parse_args()
    minutes = range(0, args.days * 1440, args.minutes)
    times = [f"{START + timedelta(minutes=minute):%Y-%m-%dT%H:%M:%SZ}" for minute in minutes]
    print("series,timestamp,cpu_cores,memory_bytes")
    for number in range(args.series):
        name = NAMES[number] if number < len(NAMES) else f"team-{number % 20}/service-{number}/app"
        rows = zip(times, samples(number, args.days, args.minutes))
        print("\n".join(f"{name},{time},{cores:.3f},{memory:.0f}" for time, (cores, memory) in rows))


if __name__ == "__main__":
    main()
