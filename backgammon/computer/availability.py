"""Whether this machine can run bgsage, on which the computer's judgement rests."""

import platform
from functools import cache
from importlib import import_module
from importlib.util import find_spec


@cache
def why_no_computer() -> str | None:
    """The reason that there is no computer to play here, or None if there is one."""
    if find_spec("bgsage") is None:
        return (
            "There is no computer to play here: it needs the package bgsage, which is not "
            "installed. That is made for macOS, and for Linux and Windows on x86-64."
        )
    try:
        # Asked first, because without AVX2 bgsage kills the process that loads it.
        if platform.machine().lower() in ("x86_64", "amd64") and not _has_avx2():
            return "There is no computer to play here: it needs a processor with AVX2."
        import_module("bgsage")
    except ImportError as error:
        return f"There is no computer to play here: the package bgsage does not load ({error})."
    return None


def _has_avx2() -> bool:
    # NumPy comes with bgsage, and can ask the processor on every system.
    extensions = import_module("numpy").show_config(mode="dicts")["SIMD Extensions"]
    present = {*extensions.get("baseline", ()), *extensions.get("found", ())}
    return bool(present & {"AVX2", "X86_V3"})  # its names before and since NumPy 2.4
