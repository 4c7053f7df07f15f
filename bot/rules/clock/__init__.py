"""Game time: Creation's calendar, and the one scheduler that every timed thing shares. Start at `scheduler`."""
