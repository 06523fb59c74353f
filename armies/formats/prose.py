"""Telling running prose, in which a word such as "size" is no label, from the lines of a stat block."""

import re

from armies.formats.normalize import fold, outside_brackets

_VERBS_AND_PRONOUNS = """
    is are was were be been has have had will would can cannot could may might must should does do did
    which that who whose they them their it its we us our you your he she his her this these those there
    if when while because but so than then not also most some all usually
    est sont etait etaient ont avait sera seront peut peuvent doit doivent faut fait font qui que qu dont
    ils elles il elle nous vous je leur leurs notre nos votre vos ce cet cette ces si quand mais donc ne se
"""
_PREPOSITIONS = """
    of with to for at by in on from and or each every any about per against
    de du des d avec pour par dans sur et ou en au aux chaque contre
"""
_GRAMMAR = set(_VERBS_AND_PRONOUNS.split())
"""Words that sentences have, and figures do not."""
ARTICLES = {"a", "an", "the", "un", "une", "le", "la", "les", "l"}
_LINKS = {*ARTICLES, *_PREPOSITIONS.split()}


def _words(text: str) -> list[str]:
    """List the words outside brackets, as they are written."""
    text = text[:1000]
    return [text[found.start() : found.end()] for found in re.finditer(r"[^\W_]+(?:-[^\W_]+)*", outside_brackets(text))]


def has_grammar(text: str) -> bool:
    """Say whether the text has a verb or a pronoun in lower case, as no name or list has."""
    return any(word.islower() and fold(word) in _GRAMMAR for word in _words(text))


def ends_as_a_sentence(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}\)? ?[.!?…][\"”»)]?$", text[-9:])) and len(_words(text)) > 4


def is_sentence(text: str) -> bool:
    """Say whether the text is a sentence from its first clause on, and not a value with a comment after it."""
    first_clause = re.split(r"[,;:]", outside_brackets(text[:1000]))[0]
    return (ends_as_a_sentence(text) or len(_words(text)) > 30) and has_grammar(first_clause)


def may_be_a_name(text: str) -> bool:
    """Say whether the text could name an army that a sentence is about."""
    words = [fold(word) for word in _words(text)]
    return 0 < len(words) < 9 and not has_grammar(text) and words[0] not in (_GRAMMAR | _LINKS) - ARTICLES - {"our"}


def leads_into_prose(lead: str, text: str, labels: int) -> bool:
    """Say whether a line is prose, given its `lead`, which comes before the first of its labels."""
    words = _words(lead)
    if not words:
        return False
    if len(words) > 10:
        return labels < 3 or has_grammar(lead)
    if not labels:
        return len(words) > 6 and has_grammar(lead)
    last = words[-1]
    runs_on = lead.rstrip(" '’").endswith(last)
    is_link = fold(last) in _GRAMMAR | _LINKS and (last.islower() or len(words) == 1)
    if (runs_on and is_link) or (has_grammar(lead) and (runs_on or len(words) > 5 or text.endswith("."))):
        return True
    is_set_off = bool(re.search(r"[:;]| [-–—] ", lead)) and may_be_a_name(lead)
    return ends_as_a_sentence(text) and not is_set_off and (labels < 3 or runs_on or not may_be_a_name(lead))
