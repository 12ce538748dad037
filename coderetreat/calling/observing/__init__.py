"""Stage 3: importing their code, and watching how their tests call it."""
