"""Run the shared suite on a target in a child process, and name the bug."""
