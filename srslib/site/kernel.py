"""Kernels that run on our own interpreter, and that cannot race for a port."""

import os
import sys
import threading
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from srslib.citing.chapters import BUILD

SIDE_BY_SIDE = os.name == "posix"
"""Without Unix sockets kernels use TCP, and only one at a time is safe from the race."""


class _OwnInterpreter(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        argv.append("--IPKernelApp.log_level=CRITICAL")  # it logs its own shutdown as an error
        return KernelSpec(argv=argv, language="python", display_name="Python 3")


class Kernels:
    """A kernel for each thread, in a scratch folder.

    It serves one notebook after another, because importing the libraries takes longer than most
    notebooks do.
    """

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._managers: dict[int, AsyncKernelManager] = {}
        self._stopped = False

    def of_this_thread(self) -> AsyncKernelManager:
        thread, kernels = threading.get_native_id(), self

        class Manager(AsyncKernelManager):
            async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
                if kernels._stopped:
                    raise RuntimeError("the build was stopped")
                place = {"cwd": str(kernels._scratch), "env": kernels._environment()}
                await super().start_kernel(**options | place)

        if thread not in self._managers:
            name = str(self._scratch / f"k{thread}")
            sockets = {"transport": "ipc", "ip": name} if SIDE_BY_SIDE else {}
            self._managers[thread] = Manager(
                kernel_spec_manager=_OwnInterpreter(), connection_file=f"{name}.json", **sockets
            )
        return self._managers[thread]

    def _environment(self) -> dict[str, str]:
        return os.environ | {
            "IPYTHONDIR": str(self._scratch / "ipython"),  # not the user's start-up files
            "SRSLIB_BUILDING": "1",
            BUILD: str(self._scratch),
            "OPENBLAS_NUM_THREADS": "1",  # the notebooks already share out the cores
        }

    def stop(self) -> None:
        self._stopped = True
        for manager in list(self._managers.values()):
            if process := getattr(manager.provisioner, "process", None):
                process.kill()
                process.wait()
