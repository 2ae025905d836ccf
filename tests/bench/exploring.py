"""`trampel explore` of the elephant chart, with one worker and with two."""

import json
import resource
import subprocess
import time

from startup import TRAMPEL
from timing import line


def run():
    seconds, results = {}, {}
    for workers in (1, 2):
        start = time.perf_counter()
        command = [TRAMPEL, "explore", "elefant-trampeln", "--json", "--workers", str(workers)]
        results[workers] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        seconds[workers] = time.perf_counter() - start
    assert results[1] == results[2], "one worker and two disagree"
    fields = results[1]["states"]
    print(
        f"  {fields:,} legal fields, {results[1]['positions']:,} positions, "
        f"{seconds[1]:.1f} s and {seconds[2]:.1f} s"
    )
    line("fields a second, one worker", fields / seconds[1])
    line("fields a second, two workers", fields / seconds[2])
    line("gain from the second core", seconds[1] / seconds[2])
    megabytes = 3 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    line("MB, as three times the largest process", megabytes)
