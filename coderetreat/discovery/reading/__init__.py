"""What can be learnt without running their code."""
