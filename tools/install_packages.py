"""Installs conda-forge packages without conda: install_packages.py PREFIX SPEC..."""

import asyncio
import sys

from rattler import MatchSpec, VirtualPackage, install, solve


async def make(prefix: str, specs: list[str]) -> None:
    wanted = [MatchSpec(spec, strict=False) for spec in specs]
    machine = VirtualPackage.detect()
    records = await solve(["conda-forge"], wanted, virtual_packages=machine)
    await install(records, prefix, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1], sys.argv[2:]))
