"""What tox asks of a kata beyond the shared suite: its steps, its twists and the referee."""

from coderetreat.catalogue.katas import MODEL_ANSWERS

# Our house rules bind these, and nothing else that lies in katas/.
OURS = (
    *MODEL_ANSWERS,
    "immutable.ladder",
    "immutable.on_a_grid",
    "no_conditionals.on_a_grid",
    "polymorphic.branchless",
    "polymorphic.on_a_grid",
    "whole_board.adder",
)
