"""Runs a command, and prints its output and what it and the children that it waited for used."""

import json
import resource
import subprocess
import sys
import time


def main() -> None:
    started = time.perf_counter()
    finished = subprocess.run(sys.argv[1:], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    if finished.returncode != 0:
        sys.exit(finished.stdout + finished.stderr)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cpu = usage.ru_utime + usage.ru_stime
    print(json.dumps({"seconds": seconds, "cpu": cpu, "megabytes": megabytes, "stdout": finished.stdout}))


if __name__ == "__main__":
    main()
