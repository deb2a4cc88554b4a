"""Set up the kernels that the check, the refresh and the build start."""

import os
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.manager import KernelManager

from .book import ROOT

EXTENSION = ["--ext=checks.unattended", "--IPKernelApp.reraise_ipython_extension_failures=True"]
_prepare = KernelManager._async_pre_start_kernel


def use_own_kernel() -> None:
    """None of the tools that start kernels passes on such options, so set them for all."""
    # "python3" must mean this environment, whichever other kernels are registered.
    os.environ["JUPYTER_PATH"] = str(Path(sys.prefix, "share", "jupyter"))
    KernelManager._async_pre_start_kernel = _prepare_ours  # type: ignore[method-assign,assignment]


async def _prepare_ours(manager: KernelManager, **options: Any) -> Any:
    # Over TCP a manager picks free ports, and lets go of them for its kernel to take. Another
    # kernel that starts meanwhile may get one first, and this one then dies. Sockets that are
    # files need no ports. Windows has none, so there the tasks start one kernel at a time.
    if os.name != "nt":
        manager.transport, manager.cache_ports = "ipc", False
        manager.ip = str(Path(tempfile.gettempdir(), f"kernel-{secrets.token_hex(6)}"))
    if zmq.has("curve"):  # an unencrypted kernel prints a warning
        manager.transport_encryption = "auto"
    options["extra_arguments"] = [*options.get("extra_arguments", []), *EXTENSION]
    options["env"] = os.environ | {"PYTHONPATH": str(ROOT)}
    options["stderr"] = None  # nbval would throw away what a kernel says as it dies
    return await _prepare(manager, **options)
