"""Importing their code, and watching how their tests call it."""
