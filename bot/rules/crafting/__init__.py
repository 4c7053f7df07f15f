"""Goods, artifacts and manses, as projects on the game's clock. Start at `projects`."""
