"""A pair's source files when the twist came, and as they are now."""

from coderetreat.pair.story.record import Record, TwistMark
from coderetreat.pair.story.recording import contents_of, sources_in
from coderetreat.sources.diffs import Texts
from coderetreat.system.text import decode

NOT_KEPT = "The story no longer holds the files as they were when the twist came."


def then_and_now(record: Record, twist: TwistMark) -> tuple[Texts, Texts] | None:
    """The texts at the twist and now, or None if the earlier ones are no longer in the record."""
    then = record.texts(twist.files)
    if any(digest and then[name] is None for name, digest in twist.files.items()):
        return None
    return then, {
        file.name: None if content is None else decode(content)
        for file, content in sources_in(contents_of(record.folder)).items()
    }
