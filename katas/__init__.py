"""Model answers, one package a constraint. Each reads alone and exports next_generation."""
