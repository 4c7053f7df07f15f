"""Attacks and other actions in a fight, as all rulesets share them. Start at `flow`."""
