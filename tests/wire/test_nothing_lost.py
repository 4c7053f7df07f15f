import asyncio
import signal

import pytest

from tests.wire.crashes import crash
from tests.wire.processes import button, real_bot
from tests.wire.server import FakeDiscord

BEN = {"user_id": 401}


@pytest.fixture
async def wire(tmp_path):
    async with FakeDiscord() as fake, real_bot(fake, tmp_path, DISCORD_TOKEN="the.secret-token") as process:
        fake.process = process
        await fake.slash("character create", {"name": "Anoria", "traits": "dex 3 melee 3 health -0x100"})
        yield fake


def said(answer):
    return answer.message["content"]


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_kill_nine_loses_nothing(tmp_path):
    assert await crash(tmp_path, 3) > 6 * 8


async def test_races_and_repeats(wire):
    await wire.slash("character create", {"name": "Brand"}, **BEN)
    prompt = (await wire.slash("attack", {"target": "Brand"})).message
    clicks = await asyncio.gather(*(wire.click(prompt, button(prompt, "Dodge"), **BEN) for _ in range(50)))
    assert sum("answered already" in said(click) for click in clicks) == 49

    hits = await asyncio.gather(*(wire.slash("wound", {"amount": "1L"}) for _ in range(50)))
    assert "50L" in said(await wire.slash("sheet"))
    with pytest.raises(TimeoutError):  # Discord's repeat of an event has had its answer
        await asyncio.wait_for(wire.slash("wound", {"amount": "1L"}, id=hits[0].id), 0.3)
    assert "50L" in said(await wire.slash("sheet"))


async def test_rate_limits_server_errors_and_a_dropped_gateway(wire):
    await wire.slash("combat start")
    wire.faults.extend([429, 500])
    await wire.slash("combat join")
    await until(lambda: any("Anoria" in body["content"] for _, _, body in wire.sent))
    await wire.send({"op": 7})
    assert await asyncio.wait_for(wire.sessions.get(), 20) == "resume"
    assert "Anoria is up" in said(await wire.slash("combat next"))


async def test_sigterm_finishes_what_is_in_flight_and_no_log_has_the_token(wire):
    wire.faults.extend([429, 429])
    assert (await wire.slash("roll", {"dice": "3", "secret": True})).message["flags"] & 64
    wire.process.send_signal(signal.SIGTERM)
    output, _ = await asyncio.wait_for(wire.process.communicate(), 20)
    assert any("secret roll" in body["content"] for _, _, body in wire.sent)
    assert wire.process.returncode == 0 and b"secret-token" not in output and b"Traceback" not in output
