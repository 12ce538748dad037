"""The referee reads source code, and reports where it breaks a constraint. It never runs it."""
