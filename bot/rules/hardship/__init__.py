"""What ails and mends characters as time passes. Start at `ailment`."""
