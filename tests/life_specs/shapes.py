"""The patterns that more than one spec uses."""

from coderetreat.life.pictures import picture

BLOCK = picture("OO OO")
BLINKER = picture("... OOO ...")
UPRIGHT_BLINKER = picture(".O. .O. .O.")
GLIDER = picture("O.O .OO .O.")  # moves one cell right and one down in four generations
GLIDER_A_STEP_LATER = picture("..O O.O .OO")
R_PENTOMINO = picture(".O. OO. .OO")
R_PENTOMINO_A_STEP_LATER = picture("OO. O.. OOO")
