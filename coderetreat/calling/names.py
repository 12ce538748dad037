"""What names suggest. They are hints: only behaviour ever makes a finding sure."""

import re

LIVE = re.compile(r"alive|live[sd]?|living|on|populated|life|survives?|born|filled|full")
DEAD = re.compile(r"dead|dies?|died|off|empty|unpopulated|death|kill(ed)?")
_STEP = re.compile(
    r"tick|step|evol\w+|advance|next\w*|iterat\w+|update|transition|progress|turn|cycle|round"
    r"|generation|gen|life|regenerate|mutate|successor|nxt|grow|breed|forward"
)
_PART_OF_A_STEP = re.compile(
    r"neighbou?r\w*|count|candidates?|survi\w+|births?|born|dying|deaths?|cell|row|line|number|is"
    r"|print\w*|draw|show|render|display|str|string|screen|view|label|random\w*|init\w*|create|main"
    r"|parse|load|save|read|write|set|on|off|left|right|position|reset|loop|run|play|animate"
)
_RULE = re.compile(r"rules?|fate|will|should|lives|alive|state|status|decide|judge|destiny")
_PART_OF_A_RULE = re.compile(
    r"surviv\w+|stays?|keeps?|remains?|born|birth|reproduc\w+|spawn\w*|reviv\w+|resurrect\w*"
    r"|becomes?|die[sd]?|dead|death|kill\w*|under\w*|over\w*|lonel\w+|crowd\w*"
)
_SET_ASIDE = re.compile(r"old\w*|backup|bak|copy|legacy|naive|previous|prev|orig\w*|unused|draft")


def words(name: str) -> list[str]:
    return re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())


def has_word(pattern: re.Pattern[str], name: str) -> bool:
    return any(map(pattern.fullmatch, words(name)))


def means_live(name: str) -> bool:
    return has_word(LIVE, name) and not means_dead(name)


def means_dead(name: str) -> bool:
    return has_word(DEAD, name) or "not" in words(name)


def sounds_like_a_step(name: str) -> bool:
    return has_word(_STEP, name) and not has_word(_PART_OF_A_STEP, name)


def sounds_like_a_rule(name: str) -> bool:
    return (has_word(_STEP, name) or has_word(_RULE, name)) and not is_part_of_a_rule(name)


def is_part_of_a_rule(name: str) -> bool:
    return has_word(_PART_OF_A_RULE, name)


def sounds_like_a_cell(name: str) -> bool:
    last = "".join(words(name)[-1:])
    is_the_game = last == "life" or "game" in words(name)  # GameOfLive, too
    is_a_state = bool(LIVE.fullmatch(last) or DEAD.fullmatch(last))
    return last == "cell" or (is_a_state and not is_the_game)


def sounds_set_aside(name: str) -> bool:
    return has_word(_SET_ASIDE, name)
