"""What every layer needs from the machine: errors, files, text and child processes."""
