"""This process's place among those of `accelerate launch`, known without importing torch."""

import os


def is_launched() -> bool:
    return "LOCAL_RANK" in os.environ and int(os.environ.get("WORLD_SIZE", "1")) > 1


def is_follower() -> bool:
    return is_launched() and os.environ.get("RANK", "0") != "0"
