"""The rules, to look up."""

from cogs.rules.rules import Rules

COGS = [Rules]
