"""The labels of a creature's stat block, in both languages, and the splitting of a line at them."""

import re
from itertools import pairwise

from armies.formats import prose
from armies.formats.normalize import fold, outside_brackets
from armies.formats.rewriting import unglued
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, SIZES

LONGEST_LINE = 20_000
_NUMBER = r"[ :]{0,3}\d"
_SIGNED = r"(?:[ :]{0,3}[+-] ?| ?: ?)\d"
_COLON = r" ?:"
_WORD = r" ?:| [a-z(]"
_LABELS = {
    "cr": ("(?:monster )?cr|fp|challenge(?: rating)?|facteur de puissance", r"[ :]{0,3}[\d½⅓¼⅙⅛]"),
    "xp": ("(?:monster )?xp|px", _NUMBER),
    "name": ("name|nom", _COLON),
    "size": ("size|taille", _WORD),
    "type": ("(?:creature )?type", _WORD),
    "subtypes": ("sub ?types?|sous types?", _WORD),
    "alignment": ("alignment|alignement", _WORD),
    "init": ("init|ini|initiative", _SIGNED),
    "senses": ("senses|sens", ""),
    "aura": ("auras?", ""),
    "ac": ("ac|ca|armou?r class|classe d'armure", _NUMBER),
    "healing": ("hp extra", ""),
    "hp": ("hp|pv|hit points|points de vie", _NUMBER),
    "hd": ("hd|dv|hit dic?e|des? de vie", r"[ :(]{0,3}d?\d"),
    "saves": ("(?:saves: )?(?:fort|fortitude|vig|vigueur|ref|reflex|reflexes|will|vol|volonte)", r"[ :]{0,3}[+-] ?\d"),
    "defenses": ("defensive abilities|(?:capacites?|pouvoirs?|aptitudes?) defensi[fv]e?s?", ""),
    "dr": ("dr|rd|damage reduction|reduction des? degats", _NUMBER),
    "sr": ("sr|rm|spell resistance|resistance a la magie", _NUMBER),
    "immune": ("immune|immunit(?:y|ies|es?)", ""),
    "resist": ("resist|resistances?", ""),
    "weaknesses": ("weak|weakness(?:es)?|faiblesses?", ""),
    "vulnerable": ("vulnerabilites?", ""),
    "speed": ("speed|spd|vd|vitesse(?: de deplacement)?|deplacement", ""),
    "melee": ("melee|(?:attaques? au |au )?corps a corps|cac", ""),
    "ranged": ("ranged|(?:attaques? )?(?:a )?distance", ""),
    "attacks": ("special attacks?|attaques? speciales?", ""),
    "spells": (
        "(?:[a-z]{3,12} )?(?:spells|extracts) (?:known|prepared)|(?:known|prepared) spells"
        "|(?:sorts|extraits) (?:d[e'] ?[a-z]{3,12} )?(?:connus|prepares)",
        "",
    ),
    "scores": ("str|for|force|strength|dex|pf1e stats|stats", r"[ :\[]{0,4}(?:\d|-|none)"),
    "int": ("int|intelligence", r"[ :]{0,3}(?:\d|-|none)"),
    "bab": ("base atk|base attack(?: bonus)?|bab|bba", r"[ :+]{0,4}\d"),
    "cmb": ("cmb|cmd|bmo|dmd", r"[ :+-]{0,4}\d"),
    "qualities": ("sq|special qualities|particularites?|qualites speciales", ""),
    "other": (
        "perception|space|reach|espace|allonge|(?:[a-z]{3,12} )?spell like abilities|pouvoirs magiques|feats|dons"
        "|skills|competences|languages?|langues?|racial modifiers|modificateurs raciaux|(?:combat |other )?gear"
        "|equipement|ecology|ecologie|environment|environnement|organi[sz]ation|treasure|tresor|sources?"
        "|defen[sc]e|offen[sc]e|attaque|statistics|statistiques|caracteristiques|tactics|tactiques?"
        "|special abilities|(?:capacites|pouvoirs) specia(?:les|ux)",
        "",
    ),
}
"""Each field's spellings, and what must follow one for it to be a label."""


def _either(names: list[str]) -> str:
    return "|".join(sorted({fold(name).replace("-", "[ -]") for name in names}, key=len, reverse=True))


_TYPE = _either([name for each in CREATURE_TYPES.values() for name in (each.en, each.fr)])
_SIZE = _either([size.name.en for size in SIZES.values()])
_ALIGNMENT = "[lnc][gnebm]|n|" + _either([name for each in ALIGNMENTS.values() for name in (each.en, each.fr)])
_SUBTYPES = r"(?: ?\([^()]{0,200}\))?"
TYPE_LINE = re.compile(
    rf"(?:(?:always|usually|often) )?(?:(?P<alignment>{_ALIGNMENT}),? |any(?: [a-z-]{{3,12}}){{0,2}}? )?"
    rf"(?:{_SIZE}) (?P<type>{_TYPE})(?![a-z]){_SUBTYPES}(?:, (?P<after>{_ALIGNMENT})\b)?"
    rf"|(?P<type_fr>{_TYPE}){_SUBTYPES},? de "
    rf"(?:taille (?:tres )?[a-z]{{1,11}}|(?:tres )?[a-z]{{5,7}} taille)\b{_SUBTYPES}"
    rf"(?:[,;]? (?P<alignment_fr>{_ALIGNMENT})\b)?"
)
"""Matches "CE Large humanoid (giant)" or "Humanoïde (géant) de taille G, CM", in folded text."""
_LABEL = re.compile(
    rf"(?<![^\W\d])(?:(?P<type_line>{TYPE_LINE.pattern})|"
    + "|".join(
        rf"(?P<is_{field}>{spellings.replace(' ', '[ _-]')})(?![^\W\d]|['-][a-z])(?={follows})"
        for field, (spellings, follows) in _LABELS.items()
    )
    + ")"
)
_HEADER = re.compile(
    r"([^:;]{1,80}?)[ ;,:(\[|/-]{0,4}(?:(?<![^\W\d])(?i:cr|fp)|CR|FP)[ :]{0,3}(?=[\d½⅓¼⅙⅛])"
    r"(?![\d/]+ [a-z]{3})"
)
_SPECIAL_ABILITY = re.compile(r"([^():.]{2,40}) \((?:ex|su|sp|ext|sur|mag)\b[^()]{0,12}\)")
_OTHER_KEY = re.compile(r"[a-z][\w-]{0,30}:(?: |$)")


def labelled_values(text: str) -> list[tuple[str, str]]:
    """Split a line of a creature's stat block into fields and their texts. Any other line gives none."""
    text = text[:LONGEST_LINE]
    first = _LABEL.match(fold(text))
    is_figure = first and _LABELS.get(_field(first), ("", ""))[1] not in ("", _COLON, _WORD)
    if first and _field(first) == "name":
        text = text[first.end() :].strip(" :")
        return labelled_values(text) if _HEADER.match(text) and ":" not in text else [("name", text)]
    header = None if is_figure else _HEADER.match(text)
    is_name = header and (len(header[1].split()) < 5 or not prose.has_grammar(header[1]))
    if header and is_name and not (first and _field(first) == "type_line"):
        return [("header", header[1]), *_split(f"CR {text[header.end() :]}")]
    if special := _SPECIAL_ABILITY.match(fold(text)):
        return [("special", text[: special.end(1)])]
    found = _split(text)
    if found and not is_figure and prose.is_sentence(text):
        return []
    return found or ([("other", "")] if _OTHER_KEY.match(text) else [])


def _field(label: re.Match[str]) -> str:
    return str(label.lastgroup).removeprefix("is_")


def _split(text: str) -> list[tuple[str, str]]:
    text = unglued(text)
    plain = fold(text)
    outside = outside_brackets(plain)
    labels = [each for each in _LABEL.finditer(plain) if outside[each.start()] != "\0" and _stands_out(each, text)]
    # A race and a class may come before the alignment.
    if not labels or (labels[0].start() and not (labels[0]["alignment"] or labels[0]["alignment_fr"])):
        return []
    found = []
    for label, following in pairwise([*labels, None]):
        assert label
        end = following.start() if following else len(text)
        value = text[label.end() : end].strip(" :;,|")
        if _field(label) != "type_line":
            found.append((_field(label), value))
        elif not value[:1].islower():
            found.append(("type_line", text[label.start() : label.end()]))
    return found


def _stands_out(label: re.Match[str], text: str) -> bool:
    """Say whether a word is set as a label, unlike the second word of "fear aura"."""
    start = label.start()
    follows_a_stop = text[max(0, start - 2) : start].strip() in (";", "|")
    has_figure = _LABELS.get(_field(label), ("", ""))[1] != ""
    return start == 0 or text[start].isupper() or _field(label) in ("hp", "hd") or (follows_a_stop and has_figure)
