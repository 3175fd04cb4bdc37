"""Cards as 888poker writes them when its client is set to another language."""

import re

# For each language, the English letter of each one that it uses. A letter may mean one thing in
# one language and another in the next, so a hand is read in the first that has all its letters.
_RANKS = (
    {"T": "T", "J": "J", "Q": "Q", "K": "K", "A": "A"},
    {"T": "T", "B": "J", "J": "J", "D": "Q", "K": "K", "A": "A"},  # German
    {"T": "T", "Kn": "J", "D": "Q", "K": "K", "E": "A", "A": "A"},  # Swedish
    {"T": "T", "B": "J", "V": "Q", "H": "K", "A": "A"},  # Dutch
    dict(zip("ВДКТKT", "JQKAKT", strict=True)),  # noqa: RUF001 (Russian)
)
_IBERIAN_RANKS = {"D": "T", "T": "T", "J": "J", "Q": "Q", "K": "K", "A": "A"}
_SPANISH_SUITS = {"t": "c", "d": "d", "c": "h", "p": "s"}
_PORTUGUESE_SUITS = {"p": "c", "o": "d", "c": "h", "e": "s"}
_SUITS = (
    {"c": "c", "d": "d", "h": "h", "s": "s"},
    _SPANISH_SUITS,
    _PORTUGUESE_SUITS,
    {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"},  # German
)
_CARD = re.compile(r"(?<=[\[,] )(10|[2-9]|Kn|[^\W\d_])(Kreuz|Karo|Herz|Pik|[a-z])(?=,| \])")


def with_english_cards(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The numbered `lines` of one hand, with its cards in English. Other letters stay."""
    found = [card for _, line in lines for card in _CARD.findall(line)]
    suits = _language({suit for _, suit in found}, _SUITS)
    letters = {rank for rank, _ in found if not rank.isdigit()}
    iberian = suits in (_SPANISH_SUITS, _PORTUGUESE_SUITS)
    ranks = _language(letters, (_IBERIAN_RANKS,) if iberian else (*_RANKS, _IBERIAN_RANKS))

    def english(card: re.Match[str]) -> str:
        return ranks.get(card[1], card[1]) + suits.get(card[2], card[2])

    return [(number, _CARD.sub(english, line)) for number, line in lines]


def _language(letters: set[str], languages: tuple[dict[str, str], ...]) -> dict[str, str]:
    """The first that has all the `letters`. Failing that, each means what it means first."""
    for language in languages:
        if letters <= language.keys():
            return language
    return {letter: same for language in reversed(languages) for letter, same in language.items()}
