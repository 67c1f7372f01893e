# Python imports this before a dialogue, and at no other time. Each run sees another
# time on the clock, and sleeping moves that clock on without waiting.
import os
import time

shift = float(os.environ.get("CLOCK_SHIFT", 0))
now = time.time


def sleep(seconds):
    global shift
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    shift += seconds


time.time = lambda: now() + shift
time.sleep = sleep
