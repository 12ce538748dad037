"""What names suggest. Code that behaves exactly as Life is found whatever it is called."""

import re

_LIVE = "alive|live[sd]?|living|on|populated|life|survives?|born|filled|full"
_DEAD = "dead|dies?|died|off|empty|unpopulated|death|kill(ed)?|not"
_STEPPING = r"tick|step|evol\w+|advance|next\w*|iterat\w+|successor"
_ABOUT_A_STEP = r"update|transition|progress|turn|cycle|round|generations?|gen|life|forward"
_NOT_THE_STEP = (
    r"neighbou?r\w*|count|candidates?|survi\w+|births?|born|dying|deaths?|cell|row|line|number|is"
    r"|print\w*|draw|show|render|display|str|string|screen|view|label|random\w*|init\w*|create|main"
    r"|parse|load|save|read|write|set|give|on|off|left|right|position|reset|loop|run|play|animate"
)
_DECIDING = "rules?|fate|will|should|lives|alive|state|status|decide|judge|destiny"
_SURVIVING = r"surviv\w+|stays?|keeps?|remains?|dies?"
_BEING_BORN = r"(re|new)?born|births?|reproduc\w+|spawn\w*|reviv\w+|resurrect\w*|becomes?|comes?"
_ONE_CAUSE = r"under\w*|over\w*|lonel\w+|crowd\w*|solitude|starv\w+|dying"
_COUNT = r"neighbou?r\w*|count|n|num\w*|total|nb\w*"
_SET_ASIDE = r"old\w*|backup|bak|copy|legacy|naive|previous|prev|orig\w*|unused|draft"


def words(name: str) -> list[str]:
    return re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())


def _has(pattern: str, name: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in words(name))


def means_live(name: str) -> bool:
    return name in ("A", "L") or (_has(_LIVE, name) and not means_dead(name))


def means_dead(name: str) -> bool:
    return name == "D" or _has(_DEAD, name)


def means_only_dead(name: str) -> bool:
    """Whether True under this name means dead: so for `is_dead`, but not for `dead_or_alive`."""
    return means_dead(name) and not _has(_LIVE, name)


def means_the_whole_block(parameter: str) -> bool:
    is_a_total = _has(r"total|block|nine|square|includ\w+", parameter)
    return is_a_total and not means_the_neighbours(parameter)


def means_a_count(parameter: str) -> bool:
    return _has(_COUNT, parameter)


def means_a_side(parameter: str) -> bool:
    return _has(r"width|height|rows|col(umn)?s|y", parameter)


def means_the_neighbours(parameter: str) -> bool:
    return "neighb" in parameter.lower()


def means_a_step(name: str) -> bool:
    """Whether the name can hardly be anything but a step's, such as `tick`."""
    return _has(_STEPPING, name) and not _has(_NOT_THE_STEP, name)


def sounds_like_a_step(name: str) -> bool:
    """Whether the name could be a step's. `update` could, though it may also be a setter."""
    return _has(f"{_STEPPING}|{_ABOUT_A_STEP}", name) and not _has(_NOT_THE_STEP, name)


def sounds_like_a_rule(name: str) -> bool:
    about_a_cell = f"{_STEPPING}|{_ABOUT_A_STEP}|{_DECIDING}|{_SURVIVING}|{_BEING_BORN}"
    return _has(about_a_cell, name) and not _has(_ONE_CAUSE, name)


def sounds_like_birth(name: str) -> bool:
    return _has(_BEING_BORN, name)


def sounds_like_part_of_the_rules(name: str) -> bool:
    """Such as `survivors` or `is_lonely`, which are right without being all of Life."""
    return _has(f"{_SURVIVING}|{_BEING_BORN}|{_ONE_CAUSE}", name)


def sounds_like_a_helper(name: str) -> bool:
    return sounds_like_part_of_the_rules(name) or _has(r"neighbou?r\w*|count\w*|main", name)


def sounds_like_a_cell(name: str) -> bool:
    return "".join(words(name)[-1:]) in ("cell", "state", "alive", "dead", "live")


def sounds_set_aside(name: str) -> bool:
    return _has(_SET_ASIDE, name)
