"""python -m answer_checks.refereeing KATA: the referee, on the kata and its variants."""

import sys

from coderetreat.catalogue.katas import variant_names
from coderetreat.cli import main

if __name__ == "__main__":
    kata = sys.argv[1]
    sys.argv[1:] = ["referee", *(f"katas.{name}" for name in (kata, *variant_names(kata)))]
    main()
