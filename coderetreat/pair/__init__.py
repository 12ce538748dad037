"""A pair's folder: its settings, `start`, `watch`, the story and `delete`."""
