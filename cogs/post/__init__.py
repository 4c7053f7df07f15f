"""Play by post."""

from cogs.post.catching_up import PlayByPost

COGS = [PlayByPost]
