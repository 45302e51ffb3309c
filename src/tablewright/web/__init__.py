"""Routes, live updates, and the frame, controls and styles that all games share."""
