"""python -m tests.bench.actions"""

import asyncio

from tests.bench.measure import bench


async def main():
    async with bench() as run:
        slash = run.fake.slash
        await slash("game start", {"name": "Nexus"})
        await slash("character create", {"name": "Anoria", "type": "Solar", "traits": "dex 4 stealth 4 larceny 3"})
        await run.beside_floor("a lock", lambda: slash("physical lock", {"lock": "good"}), times=100)
        crowd = {"against": ", ".join(["6"] * 50)}
        await run.beside_floor("sneaking past fifty", lambda: slash("physical sneak", crowd), times=100)


if __name__ == "__main__":
    asyncio.run(main())
