"""Arts, Procedures and rituals. A ritual is a row of `rituals.toml`, whose `outcome` names one of `outcomes.Rite`."""
