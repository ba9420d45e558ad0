"""Prepares Python for a submission. Python runs this file by itself, when it starts."""
import os
import sys

SOURCES = os.environ["SOURCES"] + "/"


def report_error(kind, error, trace):
    """Prints the submission's part of a traceback, and ends with the error and its line."""
    import traceback
    frames = [f for f in traceback.extract_tb(trace) if f.filename.startswith(SOURCES)]
    lines = traceback.format_exception_only(kind, error)
    if isinstance(error, SyntaxError):
        place = f"{error.filename}:{error.lineno}: "
    else:
        place = f"{frames[-1].filename}:{frames[-1].lineno}: " if frames else ""
    text = "".join(traceback.format_list(frames) + lines[:-1]) + place + lines[-1]
    sys.stderr.write(text.replace(SOURCES, ""))


def keep_multiprocessing_in_sandbox():
    """Makes multiprocessing work without /dev/shm, where the user's other programs keep their data.

    A lock becomes an unnamed semaphore in shared memory. Only a forked process inherits that
    memory, so every way to start a process becomes a fork.
    """
    import _multiprocessing
    import ctypes
    import mmap
    import multiprocessing.context
    import multiprocessing.heap
    named_lock = _multiprocessing.SemLock
    kept_alive = []  # Freeing a lock would close its semaphore, which only a named one allows.

    class UnnamedLock:
        SEM_VALUE_MAX = named_lock.SEM_VALUE_MAX

        def __new__(cls, kind, value, max_value, _name, _unlink):
            memory = ctypes.c_char.from_buffer(mmap.mmap(-1, mmap.PAGESIZE))
            ctypes.CDLL(None).sem_init(ctypes.byref(memory), True, value)
            lock = named_lock._rebuild(ctypes.addressof(memory), kind, max_value, None)
            kept_alive.append((memory, lock))
            return lock

    _multiprocessing.SemLock = UnnamedLock
    multiprocessing.heap.Arena._dir_candidates = []
    contexts = multiprocessing.context._concrete_contexts
    contexts["spawn"] = contexts["forkserver"] = contexts["fork"]
    multiprocessing.context._default_context._default_context = contexts["fork"]


def supply_leetcode_types():
    """Defines List and the like, which LeetCode's template uses without importing them.

    A class whose method is misnamed is run as a program, and would otherwise fail on its first line.
    """
    import builtins
    import typing
    vars(builtins).update({name: getattr(typing, name) for name in typing.__all__})


sys.excepthook = report_error
if "HAS_LEETCODE_CLASS" in os.environ:
    supply_leetcode_types()
if "USES_PROCESSES" in os.environ:
    keep_multiprocessing_in_sandbox()
