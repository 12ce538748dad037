"""What to try, and in what order. Each kind of request has a strategy of its own."""

from coderetreat.adapters.calls import CallOptions
from coderetreat.adapters.solutions import Contract
from coderetreat.calling.deciding.searching import Search
from coderetreat.calling.reading.entries import find_adapter
from coderetreat.calling.reading.stubs import is_empty
from coderetreat.calling.trying.candidates import Origin


def gather_candidates(search: Search, options: CallOptions) -> None:
    if adapter := find_adapter(search.outline.sources, search.folder):
        search.take_the_adapter(adapter)
    elif options.entry:
        _for_an_entry(search, options.entry, may_be_a_rule=not options.twist)
    elif options.has_a_new_world:
        search.try_a_step_named(Contract.LIVE)  # discovery knows no colours and no third axis
    elif options.twist:
        _for_a_twist(search)
    else:
        _for_life(search)


def _for_life(search: Search) -> None:
    search.note_what_reads_like_a_step()
    if not (search.try_a_step_named(Contract.LIVE) or search.try_a_step_named(Contract.GRID)):
        search.try_every_step()
    _try_the_rules_unless_a_step_is_sure(search)


def _for_a_twist(search: Search) -> None:
    """`next_generation` may be their old Life, so its name counts for nothing."""
    search.note_what_reads_like_a_step()
    search.try_every_step()


def _for_an_entry(search: Search, entry: str, *, may_be_a_rule: bool) -> None:
    named = search.definition_named(entry)
    search.try_named(named, Origin.FLAG)
    is_unwritten = search.choice().unwritten_step or is_empty(named.node)
    if is_unwritten and may_be_a_rule:
        _try_the_rules_unless_a_step_is_sure(search)


def _try_the_rules_unless_a_step_is_sure(search: Search) -> None:
    if not (search.has_a_sure_step() or search.try_the_rule_named()):
        search.try_every_rule()
