"""python -m tests.bench.roll"""

import asyncio

from tests.bench.measure import bench


async def main():
    async with bench() as run:
        await run.fake.slash("character create", {"name": "Anoria", "type": "Solar", "traits": "dex 4 melee 5"})
        await run.beside_floor("/roll dex+melee", lambda: run.fake.slash("roll", {"dice": "dex+melee"}))
        print(f"resident: {run.megabytes:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
