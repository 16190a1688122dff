"""What Linux says that some processes have used."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

QUIET = 0.1  # of a core


def kilobytes(pids):
    return sum(int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) for pid in pids)


def family(pids):
    """The /proc/PID/stat fields, from the state on, of these processes and all their descendants."""
    everyone = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            everyone[int(stat.parent.name)] = stat.read_text().rpartition(")")[2].split()
    found = [pid for pid in pids if pid in everyone]
    for parent in found:
        found += [pid for pid, fields in everyone.items() if int(fields[1]) == parent]
    return {pid: everyone[pid] for pid in found}


def cpu_seconds(pids):
    """With that of their descendants, living or ended."""
    return sum(int(ticks) for fields in family(pids).values() for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")


async def quiet(pids, seconds=0.3, cores=QUIET):
    """Waits until they have had next to nothing to do for that long."""
    for _ in range(300):
        before = cpu_seconds(pids)
        await asyncio.sleep(seconds)
        if cpu_seconds(pids) - before < cores * seconds:
            return
    raise RuntimeError("The server is still busy, long after the last request.")
