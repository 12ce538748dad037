"""Recognising an adapter: a few lines that say how to call a pair's code, and are no part of it."""

from coderetreat.sources.syntax import binding, parsed

ADAPTER = "adapter.py"
NAMES = ("build", "step", "read", "generations", "next_generation", "next_gen", "next_state")


def is_an_adapter(name: str, text: str) -> bool:
    """`name` is the file's path in the pair's folder."""
    if name != ADAPTER:
        return False
    tree = parsed(text)
    return tree is None or any(binding(tree, function) for function in NAMES)
