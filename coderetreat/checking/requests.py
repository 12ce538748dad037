"""Asking a child process to load a target."""

from dataclasses import asdict
from pathlib import Path

from coderetreat.adapters.calls import Built, CallOptions
from coderetreat.catalogue.targets import Target
from coderetreat.system.children import Child, Message
from coderetreat.system.commands import Launch


def request_loading(child: Child, target: Target, options: CallOptions) -> None:
    child.send(path=str(target.path.resolve()), kata=target.kata, options=asdict(options))


def requested(request: Message) -> tuple[Target, CallOptions]:
    path = Path(request["path"])
    options = request["options"]
    if driver := options["driver"]:
        options["driver"] = Built(**driver | {"launch": Launch(**driver["launch"])})
    return Target(path.name, path, request["kata"]), CallOptions(**options)
