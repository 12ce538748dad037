"""A day's plan, and the folder of slides, cards, notes and kit that is made from it."""
