"""Wraps a Windows job object, which holds a process and its descendants, orphans too."""

import ctypes
import struct
import sys
from ctypes import wintypes

import psutil

assert sys.platform == "win32"

_SET_QUOTA_AND_TERMINATE = 0x0101
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
# This is JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows, with only its flags set.
_LIMITS = struct.pack("16xI124x", _KILL_ON_JOB_CLOSE)

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class WindowsJob:
    """The job's processes also end with this process, however that ends."""

    def __init__(self, suspended: int) -> None:
        """Take in a process that was created suspended, and let it run."""
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMIT_INFORMATION, _LIMITS, len(_LIMITS)
        )
        process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, suspended))
        _kernel.AssignProcessToJobObject(self._handle, process)
        _kernel.CloseHandle(process)
        psutil.Process(suspended).resume()

    def end(self) -> None:
        if self._handle:
            _kernel.TerminateJobObject(self._handle, 1)
            _kernel.CloseHandle(self._handle)
            self._handle = wintypes.HANDLE()
