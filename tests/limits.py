"""Discord's limits that the simulator lets through. Every request of every test is held to them."""


def message_in(body):
    body = body if isinstance(body, dict) else {}
    return body.get("data") or body


def check_request(request):
    message = message_in(request.json)
    assert len(message.get("choices", [])) <= 25
    assert all(1 <= len(choice["name"]) <= 100 >= len(choice["value"]) for choice in message.get("choices", []))
    if "title" in message:
        assert len(message["title"]) <= 45 and len(message["custom_id"]) <= 100 and len(message["components"]) <= 5
    elif "content" in message:
        check_message(message)


def check_message(message):
    assert len(message["content"] or "") <= 2000
    assert sum(len(embed.get("description", "")) for embed in message.get("embeds") or []) <= 4096
    assert message["allowed_mentions"].get("parse", []) == [], "only named users may be pinged"
    rows = message.get("components") or []
    buttons = [button for row in rows for button in row["components"]]
    assert len(rows) <= 5 and all(len(row["components"]) <= 5 for row in rows)
    assert all(len(button["custom_id"]) <= 100 and 1 <= len(button["label"]) <= 80 for button in buttons)
    assert len({button["custom_id"] for button in buttons}) == len(buttons)
