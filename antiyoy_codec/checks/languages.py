"""The letters that the original game's font gains when the player sets its language."""

from typing import Literal, TypeAlias

Language: TypeAlias = Literal["en", "ru", "uk", "de", "fr", "es", "it", "pt", "pl", "cs", "sk", "tr"]

_LOWER_CASE = {
    "en": "",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "de": "äöüß",
    "fr": "àâæçéèêëîïôœùûüÿ",
    "es": "áéíñóúü",
    "it": "àèéìòù",
    "pt": "áàâãçéêíóôõú",
    "pl": "ąćęłńóśźż",
    "cs": "áčďéěíňóřšťúůýž",
    "sk": "áäčďéíĺľňóôŕšťúýž",
    "tr": "çğıöşüİ",
}
"""Each language's standard alphabet. Only English and Russian have been confirmed in the running game."""


def has_letters(language: str, characters: str) -> bool:
    """Return whether all these characters are letters that the language adds to the font."""
    letters = _LOWER_CASE[language] + _LOWER_CASE[language].upper()
    return all(each in letters for each in characters)
