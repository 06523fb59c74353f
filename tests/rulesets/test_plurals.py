import pytest
from django.utils import translation

from campaigns.i18n import translate
from rulesets.core.events import Event, Fact, narrate
from rulesets.core.visibility import GM, PUBLIC, SecretTag, Viewer
from rulesets.divisions import glossary as divisions
from rulesets.divisions.troops import strength
from rulesets.kingdom.army.validation import rank_warnings
from rulesets.knights import wordings as knights
from rulesets.registry import RULESETS


def in_both_languages(text):
    said = []
    for language in ("en", "fr"):
        with translation.override(language):
            said.append(translate(text).replace("\N{NO-BREAK SPACE}", " "))
    return tuple(said)


def log(wordings, kind, viewer=GM, **facts):
    facts = {name: fact if isinstance(fact, Fact) else Fact(fact, PUBLIC) for name, fact in facts.items()}
    return narrate([Event(kind, PUBLIC, facts)], wordings, None, viewer)


@pytest.mark.parametrize(
    ("kind", "men", "said"),
    [
        ("infantry", 0, ("0 men", "0 homme")),
        ("infantry", 1, ("1 man", "1 homme")),
        ("infantry", 2, ("2 men", "2 hommes")),
        ("artillery", 1, ("1 gun", "1 canon")),
    ],
)
def test_a_divisions_strength_agrees_with_its_number(kind, men, said):
    assert in_both_languages(strength(kind, men)) == said


def test_a_commander_of_level_one_has_one_rank():
    english, french = in_both_languages(rank_warnings(ranks=4, level=1)[0])
    assert "at most 1 rank in" in english
    assert "au plus 1 rang en" in french


def test_the_verb_agrees_with_one_rallied_knight():
    [line] = log(knights.WORDINGS, "rallies-success", knight="Kay", number=1)
    assert in_both_languages(line.headline) == (
        "Kay rallied 1 knight, who comes next round.",
        "Kay a rallié 1 chevalier, qui arrive au prochain round.",
    )


def test_a_counted_detail_is_left_out_when_its_number_is_hidden():
    facts = {"who": "Kay", "roll": 7, "left": Fact(1, SecretTag("kay", "hp"))}
    [for_the_gm] = log(knights.WORDINGS, "reels", **facts)
    [for_a_stranger] = log(knights.WORDINGS, "reels", Viewer(), **facts)
    assert in_both_languages(for_the_gm.details) == ("Rolled 7, against 1 hp left.", "Jet de 7, contre 1 pv restant.")
    assert for_a_stranger.details == ()


def test_a_headline_whose_number_is_absent_reads_as_a_plural():
    [line] = log(divisions.WORDINGS, "pursuit", side="France")
    assert in_both_languages(line.headline) == (
        "France pursued, and took ? prisoners.",
        "France : poursuite, ? prisonniers.",
    )


@pytest.mark.parametrize("name", RULESETS)
def test_every_plural_in_a_wording_counts_one_of_its_own_blanks(name):
    for wording in RULESETS[name].wordings.values():
        phrases = [wording.headline, wording.veiled]
        for detail in wording.details:
            phrases += detail if isinstance(detail, tuple) else [detail]
        for each in phrases:
            if each and each.plural:
                assert f"{{{each.counted}}}" in each.plural
