"""Pattern files: RLE, plaintext, Life 1.05 and Life 1.06."""
