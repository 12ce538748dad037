"""Find the entry function of a kata or a pair, and load it as one Solution."""
