"""This process's place among those of `accelerate launch`, known without importing torch."""

import os


def is_launched() -> bool:
    return "LOCAL_RANK" in os.environ and int(os.environ.get("WORLD_SIZE", "1")) > 1


def is_main_process() -> bool:
    return not is_launched() or os.environ.get("RANK", "0") == "0"
