"""The game itself: pure, with no Discord, SQL, wall clock or chance of its own."""
