"""Time and memory until `train-mt --base tiny` takes its first step on an imported corpus: WORKDIR

Run it with another release first on PYTHONPATH to compare. Delete WORKDIR/cache and WORKDIR/.staging between runs.
"""

import resource
import sys
import time

STARTED = time.monotonic()


def main(workdir):
    import corpusbuild
    from corpusbuild.neural.training.trainer import Trainer

    def stop(*_):
        gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
        print(f"First step after {time.monotonic() - STARTED:.0f} s, at most {gigabytes:.2f} GB")
        sys.exit()

    Trainer._step = stop
    corpusbuild.train_mt(base="tiny", system="baseline", workdir=workdir)


if __name__ == "__main__":
    main(sys.argv[1])
