"""python -m answer_checks.carrying [KATA]...: carries an edit into a kata's twists and steps.

It needs no history, because a diff holds the lines that it was made from.
"""

import sys
from difflib import unified_diff
from pathlib import PurePosixPath

from answer_checks.merging import MARKS, merged, renamed, renames
from answer_checks.running import CheckError, write_files
from answer_checks.steps import TESTS
from answer_checks.twists import run_specs_of, twists_of
from coderetreat.catalogue.kata_diffs import (
    HUNK,
    ONE_FILE,
    StaleDiffError,
    python_files,
    required_answer,
    side_of,
    steps_of,
    twist_file,
)
from coderetreat.catalogue.katas import kata_folder, main_answers
from coderetreat.system.errors import InputError


def carry_into_a_twist(kata, twist):
    path, today = twist_file(kata, twist), python_files(kata)
    drafts = {file.stem.partition(".")[2]: file for file in path.parent.glob(f"{twist}.*.merge")}
    if not drafts and _still_holds(kata, twist):
        return
    text = path.read_text(encoding="utf-8-sig")
    after = today | _twisted(text, today)
    after |= {name: draft.read_text(encoding="utf-8-sig") for name, draft in drafts.items()}
    unsettled = [name for name in after if MARKS[0] in after[name] or MARKS[2] in after[name]]
    why = f"Your edit and {twist} change the same lines."
    if not unsettled:
        account = text.partition("diff --git ")[0].partition("--- a/")[0]
        write_files(path.parent, {path.name: account + diff_between(today, after, kata)})
        try:
            run_specs_of(kata, [twist])
        except (CheckError, InputError) as error:
            write_files(path.parent, {path.name: text})
            unsettled = [name for name in after if after[name] != today.get(name)]
            why = f"{error}\nWith your edit, {twist} does not pass its tests."
    if unsettled:
        files = {f"{twist}.{name}.merge": after[name] for name in unsettled}
        write_files(path.parent, files)
        listed = "".join(f"\n  katas/{kata}/twists/{name}" for name in files)
        raise CheckError(f"{why} Edit this to be as the twist leaves it, and run again:{listed}")
    for draft in drafts.values():
        draft.unlink()
    print(f"Carried the edit into katas/{kata}/twists/{path.name}")


def carry_into_the_steps(kata):
    steps, today = steps_of(kata), python_files(kata)
    if not steps or steps[-1].files == today:
        return
    last, number = steps[-1].files, len(steps) + 1
    kind = "Refactor" if last.get(TESTS) == today.get(TESTS) else "Green"
    with (kata_folder(kata) / "steps.md").open("a", encoding="utf-8", newline="\n") as page:
        page.write(f"\n## {number}. {kind}: a later edit\n\nThe kata was edited afterwards.\n\n")
        page.write(f"```diff\n{diff_between(last, today, kata)}```\n")
    print(f"Added step {number} to katas/{kata}/steps.md. Give it your own title and reason.")


def diff_between(before, after, kata):
    lines = []
    for name in sorted(after):
        path = f"katas/{kata}/{name}"
        old, new = before.get(name, "").splitlines(), after[name].splitlines()
        origin = f"a/{path}" if name in before else "/dev/null"
        lines += unified_diff(old, new, origin, f"b/{path}", lineterm="")
    return "".join(f"{line}\n" for line in lines)


def _still_holds(kata, twist):
    try:
        required_answer(kata, twist)
        run_specs_of(kata, [twist])
    except (StaleDiffError, CheckError):
        return False
    return True


def _twisted(diff, today):
    """Each file that the diff changes, with both its change and whatever has been edited since."""
    versions, names = {}, {}
    for part in ONE_FILE.finditer(diff):
        name = PurePosixPath(part["path"]).name
        hunks = [hunk["body"] for hunk in HUNK.finditer(part[0])]
        base = [line for hunk in hunks for line in side_of(hunk, "-")]
        twisted = [line for hunk in hunks for line in side_of(hunk, "+")]
        edited = today.get(name, "").splitlines()
        versions[name] = base, edited, twisted
        names |= renames(base, edited)
    return {
        name: "\n".join(merged(renamed(base, names), edited, renamed(twisted, names))) + "\n"
        for name, (base, edited, twisted) in versions.items()
    }


def main(katas):
    try:
        for kata in katas:
            for twist in twists_of(kata):
                carry_into_a_twist(kata, twist)
            carry_into_the_steps(kata)
    except (CheckError, InputError) as error:
        sys.exit(str(error))
    print("Every twist and worked example fits its kata.")


if __name__ == "__main__":
    main(sys.argv[1:] or main_answers())
