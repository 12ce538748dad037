"""A pair's folder: its settings, `start`, the story and `delete`."""
