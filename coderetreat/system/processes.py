"""Starting a process, ending it with all that it started, and saying how it crashed."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

Process = subprocess.Popen[bytes]

SEGMENTATION_FAULT = "a segmentation fault: memory was misused, or the stack overflowed"
ABORT = "an abort, as after a failed assert"
ARITHMETIC = "an arithmetic error, such as a division by zero"
CRASH_SIGNALS = {
    "SIGSEGV": SEGMENTATION_FAULT,
    "SIGABRT": ABORT,
    "SIGFPE": ARITHMETIC,
    "SIGBUS": "a bus error: memory was misused",
    "SIGILL": "an illegal instruction",
    "SIGTRAP": "a trap, as after a failed check",
    "SIGKILL": "a kill by the system, perhaps for lack of memory",
}
WINDOWS_CRASHES = {
    0xC0000005: SEGMENTATION_FAULT,
    0xC00000FD: "a stack overflow",
    0xC0000094: ARITHMETIC,
    0xC0000409: ABORT,
}

_running: set[Process] = set()


def start_process(
    command: list[str] | str, folder: Path, environment: Mapping[str, str], stdin: int, stderr: int
) -> Process:
    """Starts a process whose standard output is a pipe."""
    process = subprocess.Popen(
        command,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=stderr,
        cwd=folder,
        env=environment,
        start_new_session=sys.platform != "win32",
    )
    _running.add(process)
    return process


def exit_status(process: Process, seconds: float) -> int | None:
    """Waits for the process to end. Gives None if it is still running after `seconds`."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode


def end_process(process: Process) -> None:
    # A POSIX process group outlives its leader. Windows finds children only through a live parent.
    if process in _running and (sys.platform != "win32" or process.poll() is None):
        kill_tree(process.pid)
    process.kill()
    process.wait()
    _running.discard(process)


@contextmanager
def ending_what_starts() -> Iterator[None]:
    """Ends every process that is started in this block, and is still running after it."""
    earlier = set(_running)
    try:
        yield
    finally:
        for process in _running - earlier:
            end_process(process)


def kill_tree(pid: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, signal.SIGKILL)


def crash_named_by(status: int | None) -> str | None:
    """The crash that an exit status means. Python gives signal N as -N, and a shell as 128 + N."""
    for number in signal.Signals:
        if status in (-number, 128 + number):
            return CRASH_SIGNALS.get(number.name)
    return WINDOWS_CRASHES.get(status or 0)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    EXTENDED_LIMIT_INFORMATION = 9
    KILL_ON_JOB_CLOSE, LIMIT_EACH_PROCESS = 0x2000, 0x100

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags and memory are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priorities", wintypes.DWORD * 2),
            ("input_and_output", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def join_a_job(flags: int, memory: int = 0) -> None:
        """Only this process holds the job, so it closes however this process ends."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = wintypes.HANDLE
        kernel.GetCurrentProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = _Limits(flags=flags, memory=(memory, 0, 0, 0))
        kernel.SetInformationJobObject(
            job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(kernel.GetCurrentProcess()))
