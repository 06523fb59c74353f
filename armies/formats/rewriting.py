"""Rewriting a line so that each figure has its label before it, and stands apart from the name."""

import re
from typing import NamedTuple

from armies.formats import prose
from armies.formats.entries import LIST_OF, EntryMatcher
from armies.formats.figures import SIZE_WORDS
from armies.formats.labels import DESCRIPTION, FIGURE, LABEL, LISTS, field_of
from armies.formats.normalize import fold, outside_brackets

LONGEST_SENTENCE = 1000
_RATINGS = "ACR|FPA|XP|PX|CR|FP"
_GLUED = re.compile(
    rf"(?<=[a-zà-ÿ)])(?<![Mm]ax)(?=(?:{_RATINGS}|HP|PV|DV|OM|MA|VDéf|Speed|Vitesse|Morale?|Consumption|Consommation)"
    r" ?:? ?[+\-−–]?[\d½⅓¼(-])"
    r"|(?<=[a-zà-ÿ)])(?=(?:Tactics|Tactiques|Resources|Ressources|Special|Spécial|Commander|Commandant)\b)"
    r"|(?<=[^\W\d]{3})(?<![Mm]ax)(?<!MAX)(?=(?:hp|pv) \d)"
    # In capitals, "MILITIACR" ends in CR, and "PACKACR" in ACR.
    r"|(?<=[A-ZÀ-Ý]{2})(?<!MAX)(?=(?:XP|PX|FPA?|HP|(?<!I)ACR|(?<!A)CR|(?<=IA)CR) ?:? ?[\d½⅓¼—-])"
    r"|(?<=[a-zà-ÿ\d)])(?=(?:[LNC][GNE]|N) [A-Z][a-z]{3,9} [a-z])"
    r"|(?<=[^\W\d]{3})(?=\d[\d ,.]{0,9}(?:XP|PX)$)"
)
_DOUBTFUL_RATING = re.compile(r"[A-ZÀ-Ý]{2}(?<![AS])ACR ?:? ?\d+")
_SUBJECT = re.compile(
    r"(?:([^:;.]{1,80}?)(?:,| ?:| -| is| are| forms?| est| sont| forme(?:nt)?) )?(?:an?|une) (?:[a-z]{3,12} )??"
    rf"(?={DESCRIPTION.pattern})"
)
_LED_BY = (
    r"(?:led|commanded|captained) by|under the (?:command|orders) of|under(?= (?-i:[A-Z]))"
    r"|(?:menée?s?|commandée?s?|dirigée?s?|conduite?s?) par|(?:sous les ordres|aux ordres|sous le commandement) d[eu'’]"
)
_JOINING = r"(?:(?:and|with|it|they|its|their|has|have|is|are|an?|et|avec|elles?|ils?|est|sont|ont|une?) ){0,4}"
_WITH = re.compile(
    rf"(?i)[,.;]? {_JOINING}(?:(?:equipped |armed )?with|has|have|using|knows?|avec"
    r"|(?:équipée?s?|dotée?s?|armée?s?) d[e'’]) ?"
)
_COUNTS = {
    word: str(count)
    for words in (
        "one two three four five six seven eight nine ten",
        "un deux trois quatre cinq six sept huit neuf dix",
    )
    for count, word in enumerate(words.split(), 1)
}


class Rewritten(NamedTuple):
    text: str
    has_bracketed_rating: bool = False


def unglued(text: str) -> str:
    """Part a label from the word before it, which it runs into when it is copied from a web page."""
    return _GLUED.sub(" ", text)


def doubtful_rating(text: str) -> str:
    """Return the end of a name in capitals with a rating glued to it, if its last A may belong to either."""
    found = _DOUBTFUL_RATING.search(text[:200])
    return text[: found.end()] if found else ""


def labels_first(text: str) -> Rewritten:
    """Rewrite figures as a label and then a value: "Orcs (ACR 3)" as "Orcs; ACR 3", "1 600 PX" as "PX 1 600"."""
    text = re.sub(r"(?i)^(?:army|unit|armée|unité) ?(?:#|n°)? ?\d{1,3} ?: (?=[^\d,;:]+$)", "Name: ", text)
    beside = re.match(r"([^()]{1,80})\(((?:[^()]|\([^()]{0,40}\)){1,200})\)", text)
    runs_on = beside and re.match(r" [a-z]+ [a-z]", text[beside.end() :]) and not DESCRIPTION.match(fold(beside[2]))
    is_unwrapped = bool(beside and not runs_on and _has_title_figures(beside[1], fold(beside[2])))
    if beside and is_unwrapped:
        text = f"{beside[1]}; {beside[2]}; {text[beside.end() :].lstrip()}"
    number = r"\d{1,3}(?:[ ,.]\d{3}){0,3}|\d{1,6}(?:/\d{1,6})?"
    text = re.sub(
        rf"(?i)(^|[;,] |(?<=[^\W\d]|\)) (?=[\d ,.]{{1,12}}(?:xp|px)$))({number}) ?(hp|pv|xp|px)(?=[;,]|$)",
        _swapped,
        text,
    )
    return Rewritten(text, is_unwrapped)


def _has_title_figures(name: str, bracketed: str) -> bool:
    """Say whether the brackets follow a name, and have its army's figures in them."""
    plain = fold(name)
    label = LABEL.match(plain)
    is_name = not (FIGURE.search(plain) or DESCRIPTION.search(plain) or prose.has_grammar(name))
    has_figures = re.search(r"\b(?:acr|fpa|xp|px|cr|fp) ?:? ?[\d½⅓¼]|\d ?(?:xp|px)$", bracketed)
    is_labelled = label and field_of(label[0]) not in ("name", "reserve", "side")
    if is_labelled and not field_of(name) and ":" not in name:
        is_labelled = not (DESCRIPTION.match(bracketed) or bracketed.partition(",")[0] in SIZE_WORDS)
    return is_name and not is_labelled and bool(has_figures or DESCRIPTION.match(bracketed))


def _swapped(found: re.Match[str]) -> str:
    before = LABEL.search(fold(found.string[max(0, found.start() - 20) : found.start()]).rpartition(" ")[2])
    is_value = before and field_of(before[0]) not in ("name", "reserve") and not found[1].strip()
    return found[0] if is_value else f"{found[1]}{found[3]} {found[2]}"


def from_sentence(text: str, matcher: EntryMatcher) -> str:
    """Rewrite "The Pikes are a Large army of elves with mounts, led by Ives" as a name and labelled values."""
    plain = fold(text)
    described = DESCRIPTION.search(outside_brackets(plain)) if len(text) <= LONGEST_SENTENCE else None
    if not described:
        return text
    start = described.start()
    lead, rest = text[:start], text[start:]
    commander = ""
    subject = _SUBJECT.match(plain)
    if subject and subject.end() == start:
        name = text[: subject.end(1)] if subject[1] else ""
        if (name and not prose.may_be_a_name(name)) or not _describes(text[start:], described.end() - start):
            return text
        name, commander = _name_and_commander(name)
        lead = f"{name}; " if name else ""
    elif lead.strip() and prose.leads_into_prose(lead, text, 3):
        return text
    labels = LABEL.finditer(outside_brackets(fold(rest)))
    end = next((each.start() for each in labels if field_of(each[0]) in (*LISTS, "notes")), len(rest))
    values = _with_labels(rest[:end], matcher)
    if commander:
        values += f"; Commander: {commander}; "
    return lead + values + rest[end:]


def _name_and_commander(subject: str) -> tuple[str, str]:
    if led := re.fullmatch(rf"(.+?),? (?:{_LED_BY}) ?(.+)", subject):
        return led[1], led[2]
    leads = re.fullmatch(r"(.+?) (?:leads|commands|commande|mène) (?:the |les? |la |l['’])?(.+)", subject)
    return (leads[2], leads[1]) if leads else (subject, "")


def _describes(text: str, troops_start: int) -> bool:
    """Say whether "a Large army of…" says what an army is, and does not begin a story about one."""
    if sum(bool(FIGURE.match(each.strip())) for each in fold(text).split(";")) > 1:
        return True
    clause = re.split(
        rf"(?i)[,;.]|\b(?:with|avec|equipped|armed|équipée|{_LED_BY})", outside_brackets(text)[troops_start:]
    )[0]
    words = re.sub(r"\(\0*\)|(?:de )?taille \w+", "", clause).split()
    has_troops = not words or text[:troops_start].endswith((" ", "'", "’")) or "taille" in clause
    is_technical = FIGURE.search(fold(text)) or re.search(r"\d (?:hp|pv)\b|taille", text) or text[0].isupper()
    return bool(has_troops and is_technical) and len(words) < 5 and not prose.has_grammar(clause)


def _with_labels(text: str, matcher: EntryMatcher) -> str:
    """Turn the clauses that follow an army's description into labelled values."""
    hidden = outside_brackets(text)
    for found in reversed(list(_WITH.finditer(hidden))):
        gear = re.sub(r"\b[a-z]+(?= )", lambda word: _COUNTS.get(word[0], word[0]), text[found.end() :])
        if any(matcher.starts_list(kind, gear.rstrip(".")) for kind in LIST_OF):
            text = f"{text[: found.start()]}; Resources: {gear}"
    figures = "acr|fpa|cr|fp|dv|vdéf|om|ma|hp|pv|morale?|speed|vitesse|consumption|consommation"
    steps = (
        (rf"[,.;]? {_JOINING}(?:{_LED_BY}) ?", "; Commander: "),
        (rf"\b({figures}) (?:of|de|is|est de) (?=[+\-−–]?\d)", r"\1 "),
        (
            rf"(?:[,.;]|(?= (?:and|with|has|et|avec) )) {_JOINING}(\d+(?:/\d+)?) (hp|pv|hit points|points de vie)\b",
            r"; \2 \1",
        ),
        (rf"[,.;]? {_JOINING}(?=(?:{figures}) [+\-−–]?\d)(?<=[a-z] )(?<!max )(?<!maximum )", None),
    )
    for pattern, instead in steps:
        for found in reversed(list(re.finditer(pattern, outside_brackets(text), re.IGNORECASE))):
            if instead or found[0].strip():
                text = text[: found.start()] + found.expand(instead or "; ") + text[found.end() :]
    return text.removesuffix(".")
