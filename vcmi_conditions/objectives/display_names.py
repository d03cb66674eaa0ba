"""The names that a player knows, made from the engine's identifiers."""

import re
from functools import lru_cache

from vcmi_conditions.objectives.identifiers import without_mod

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_PLAIN_IDENTIFIER = re.compile(r"[A-Za-z0-9]+")
_DWELLING = re.compile(r"dwelling(?P<upgraded>Up)?(?P<tier>[2-5])?Lvl(?P<level>[1-8])")
_SMALL_WORDS = {"of", "the"}
_POSSESSIVES = """
    Admirals Ambassadors Armageddons Captains Demons Diplomats Equestrians Gnolls Lions Mans Minotaurs
    Monsters Ogres Recanters Sentinels Shamans Slavas Spellbinders Statesmans Titans Unicorns Vampires
    Warlords Wizards
"""
_IRREGULAR = {
    "creatureGeneratorCommon": "creature dwelling",
    "creatureGeneratorSpecial": "dwelling of several creatures",
    "garrisonHorizontal": "horizontal garrison",
    "garrisonVertical": "vertical garrison",
    "cyclop": "Cyclops",
    "cyclopKing": "Cyclops King",
    "fairieDragon": "Faerie Dragon",
    "fireDragonFly": "Dragon Fly",
    "goblinWolfRider": "Wolf Rider",
    "hobgoblinWolfRider": "Wolf Raider",
    "zombieLord": "Zombie",
}
_PLURAL_ENDINGS = [
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<![Ss]ha)man$", "men"),
    ("(?<=[Ee]l|ar|ol)f$", "ves"),
    ("(?<=egas|rber)us$", "i"),
    ("(?<=Dead)$|(?<=Cyclops)$", ""),
    ("(?:(?<=[sx])|(?<=[cs]h))(?<!onarch)$", "es"),
    ("$", "s"),
]


@lru_cache(maxsize=1024)
def display_name(kind: str, identifier: str) -> str:
    """Return ``Angel Wings`` for ``angelWings``. Objects and resources are common nouns, in lower case."""
    name = without_mod(identifier)
    if name in _IRREGULAR:
        return _IRREGULAR[name]
    if not _PLAIN_IDENTIFIER.fullmatch(name):
        return identifier
    if kind == "building" and (dwelling := _DWELLING.fullmatch(name)):
        tier = f" (upgrade {dwelling['tier']})" if dwelling["tier"] else ""
        return f"{'upgraded ' if dwelling['upgraded'] else ''}level {dwelling['level']} dwelling{tier}"
    words = [word.lower() for word in _WORD.findall(name)]
    if kind in ("object", "resource", "colour"):
        return " ".join(words)
    words = [word if word in _SMALL_WORDS else word.capitalize() for word in words]
    if kind == "artifact":
        words[:-1] = [f"{word[:-1]}'s" if word in _POSSESSIVES.split() else word for word in words[:-1]]
    return " ".join(words)


@lru_cache(maxsize=1024)
def plural_name(name: str) -> str:
    """Return the plural of a creature's display name: ``Pikemen``, ``Lords of Thunder``."""
    head, of, rest = name.partition(" of ")
    pattern, ending = next(each for each in _PLURAL_ENDINGS if re.search(each[0], head))
    return re.sub(pattern, ending, head, count=1) + of + rest
