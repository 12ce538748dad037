"""What a function or a class of theirs can be given."""

import inspect
import sys
from collections.abc import Callable
from inspect import Parameter
from typing import Any

from coderetreat.adapters.attempts import Failure, attempt

ANY_NUMBER = 9  # of arguments


def arity_of(function: Callable[..., Any]) -> range:
    """The numbers of arguments that it accepts."""
    parameters = parameters_of(function)
    if parameters is None:  # a subclass of set, list or dict
        return range(2)
    positional = [given for given in parameters if given.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    takes_any = any(given.kind == Parameter.VAR_POSITIONAL for given in parameters)
    least = sum(given.default is Parameter.empty for given in positional)
    return range(least, (ANY_NUMBER if takes_any else len(positional)) + 1)


def options_of(constructor: type) -> set[int]:
    return {
        index
        for index, parameter in enumerate(parameters_of(constructor) or ())
        if isinstance(parameter.default, bool | str | list | set | float)
    }


def parameters_of(function: Callable[..., Any]) -> list[Parameter] | None:
    # From Python 3.14 a signature works out the annotations, which may name what is not there.
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        signature = attempt(lambda: inspect.signature(function, annotation_format=Format.STRING))
    else:
        signature = attempt(inspect.signature, function)
    return None if isinstance(signature, Failure) else list(signature.parameters.values())
