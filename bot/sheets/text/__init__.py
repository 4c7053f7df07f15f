"""Sheets as text: forum posts, stat blocks and Quick Characters."""
