"""Dramatic actions."""

from cogs.actions.mental import Mental
from cogs.actions.physical import Physical
from cogs.actions.social import Social

COGS = [Physical, Social, Mental]
