"""Which twist's specs a target is held to, if any."""

from contextlib import suppress

from coderetreat.catalogue.kata_diffs import twist_file
from coderetreat.catalogue.targets import Target
from coderetreat.session.story import NewerRecordError, Record


def twist_in_force(target: Target, asked: str | None) -> str | None:
    """The twist asked for, or else the one in their story. None for a kata with no answer."""
    if target.kata:
        return asked if asked and twist_file(target.kata, asked) else None
    with suppress(NewerRecordError):
        if not asked and (mark := Record(target.folder).twist()):
            return mark.name
    return asked
