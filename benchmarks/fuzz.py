"""Looks for input on which a reader crashes, or takes more than linear time: python -m benchmarks.fuzz

Each input is an opening, a few pieces repeated, perhaps their repeated closing, and an ending.
"""

import argparse
import gc
import random
import signal
import time
import traceback
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fuzzing import READERS

CHARACTERS, GROWTH = 3000, 8
# Linear is 8, and quadratic 64.
SUSPECT_RATIO = 18
HANG_SECONDS = 10
CLOSINGS = {"{{": "}} b.", "[[": "]] b.", "[http": "] b.", "-{": "}- b.", "<ref>": "</ref> b.", "<": "> b."}


class HangError(Exception):
    pass


def seconds(reader, parts, times, folder):
    opening, first, middle, second, ending = parts
    text, started = opening + first * times + middle + second * times + ending, time.process_time()
    # The collector's passes come in steps, which would look like faster growth.
    gc.disable()
    try:
        reader.read(text, folder)
        return time.process_time() - started
    finally:
        gc.enable()


def finding(reader, parts, folder):
    times = CHARACTERS // len(parts[1] + parts[3])
    try:
        seconds(reader, parts, 1, folder)
        # Confirmed at a second size, since small timings are noisy.
        for size in (times, 8 * times):
            small, large = (seconds(reader, parts, own, folder) for own in (size, GROWTH * size))
            if large < SUSPECT_RATIO * small or large < 0.005:
                return None
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
    return f"{small:.3f} s, then {large:.3f} s for {GROWTH} times as much"


def pumped(reader, draw):
    """Every piece repeated after every other, in random order, taking turns with longer mixtures."""
    pieces = list(dict.fromkeys(reader.pieces))
    pairs = draw.sample(list(product(pieces, pieces)), len(pieces) ** 2)
    for opening, repeated in cycle(pairs):
        closing = next((own for start, own in CLOSINGS.items() if opening.startswith(start)), "")
        yield ["A " + opening if closing else opening, repeated, "x", "", closing]
        counts = [draw.randint(0, 3), draw.choice([1, 2, 2, 3]), draw.randint(0, 1), draw.choice([0, 0, 1]), 2]
        yield ["".join(draw.choices(reader.pieces, k=count)) for count in counts]


def give_up(*_):
    raise HangError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="for each reader")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--readers", nargs="+", default=list(READERS))
    options = parser.parse_args()
    signal.signal(signal.SIGALRM, give_up)
    with TemporaryDirectory() as folder:
        for name in options.readers:
            tried, found, end = 0, 0, time.monotonic() + options.seconds
            for parts in pumped(READERS[name], random.Random(options.seed)):
                if time.monotonic() > end:
                    break
                tried += 1
                signal.alarm(HANG_SECONDS)
                if problem := finding(READERS[name], parts, Path(folder)):
                    found += 1
                    print(f"{name}: {parts!r}: {problem}", flush=True)
                signal.alarm(0)
            print(f"{name}: {tried:,} inputs, {found} findings", flush=True)


if __name__ == "__main__":
    main()
