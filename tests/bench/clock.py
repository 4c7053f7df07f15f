"""python -m tests.bench.clock"""

import asyncio

from tests.bench.measure import bench


async def main():
    async with bench() as run:
        slash = run.fake.slash

        def advancing(by):
            async def advance():
                timed = await slash("time advance", {"by": by})
                assert f"{by} later" in timed.message["content"], timed.message["content"]
                await slash("undo")
                return timed

            return advance

        await slash("game start", {"name": "Nexus"})
        names = [f"Hero {letter}" for letter in "ABCDEFGHIJ"]
        for name in names:
            await slash("character create", {"name": name, "type": "Solar", "traits": "sta 4 res 3 conviction 2"})
        day = await run.beside_floor("a quiet day", advancing("1 day"), times=100)
        century = await run.beside_floor("a quiet century", advancing("100 years"), times=100)
        print(f"the century costs {century / day:.2f} times the day")

        # Too little to fell anyone, which would stop the clock early.
        for name in names:
            for command, options in (
                ("wound", {"amount": "2B 2L"}),
                ("spend", {"amount": "20m 3wp"}),
                ("hardship poison", {"name": "Arsenic", "doses": 5}),
                ("hardship disease", {"name": "Smallpox", "exposure": "caught"}),
            ):
                await slash(command, {**options, "character": name})
        await run.beside_floor("a year for ten wounded and ailing", advancing("1 year"), times=10)


if __name__ == "__main__":
    asyncio.run(main())
