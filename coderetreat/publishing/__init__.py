"""What a facilitator makes: the plan, slides, cards, comparison page and kit."""
