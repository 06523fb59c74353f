import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import translation

from campaigns.web.markup import DISCORD, INVISIBLE
from campaigns.web.prose import as_html
from campaigns.web.recaps import fitted
from rulesets.core.recap import Item, Recap, Section
from rulesets.registry import recap_file

EXAMPLES = Path(__file__).parents[2] / "examples"
BATTLES = ("kingdom", "three-against-three", "zones", "skirmish", "knights", "divisions")


def example(name, **changes):
    return json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8")) | changes


def told(document, *, to_end=True):
    return fitted(recap_file(json.dumps(document).encode(), to_end=to_end)[1], DISCORD)


def army(name, side, **more):
    return {"name": name, "side": side, "size": "medium", "cr": "4", "hit_die": 10} | more


def duel(*rounds, **more):
    """Each has 22 hp, OM +4 and DV 14, so a roll does its excess over 10."""
    played = [
        {"phase": "melee", "dice": {"Guard": {"attack": [ours]}, "Orcs": {"attack": [theirs]}}}
        for ours, theirs in rounds
    ]
    armies = [army("Guard", "Crown"), army("Orcs", "Horde")]
    return {"format": 1, "ruleset": "kingdom", "name": "The ford", "seed": 1, "armies": armies, "rounds": played} | more


def test_it_opens_with_who_won_and_at_what_cost_then_tells_the_moments():
    assert told(duel((2, 19), (3, 14), (19, 2), (16, 2), (20, 2))).splitlines() == [
        "**The ford — Victory for Crown over Horde**",
        "Crown lost 13 of 22 hp. Horde lost all 22 hp, with Orcs defeated.",
        "",
        "**How it went**",
        "- *Melee 1:* Orcs tore into Guard, for 9 damage.",
        "- *Melee 3:* Orcs took 9 damage from Guard.",
        "- *Melee 4:* The tide turned for Crown, after a bad start.",
        "- *Melee 5:* A natural 20 from Guard wiped out Orcs.",
        "",
        "**What follows**",
        "- The field is left to Guard.",
    ]


@pytest.mark.parametrize(
    ("rounds", "title"),
    [
        ([(19, 2), (17, 2), (19, 2)], "A crushing victory for Crown over Horde"),
        ([(19, 19), (17, 17), (19, 2)], "A costly victory for Crown over Horde"),
        ([(19, 19), (17, 17), (19, 19)], "No winner between Crown and Horde"),
        ([(19, 2)], "The fighting goes on"),
    ],
)
def test_the_verdict_says_how_dear_it_was(rounds, title):
    recap = told(duel(*rounds), to_end=False)
    assert recap.startswith(f"**The ford — {title}**")
    assert "tide" not in recap


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", BATTLES)
def test_every_ruleset_has_a_short_whole_recap(name, language):
    for seed in range(4):
        with translation.override(language):
            recap = told(example(name, seed=seed))
        title, cost, _blank, heading, moment, *_rest = recap.splitlines()
        assert len(recap) <= 2000
        assert any(word in title.lower() for word in ("victo", "winner", "vainqueur"))
        assert (cost[0].isupper(), cost[-1]) == (True, ".")
        assert (heading, moment[:3]) == ({"en": "**How it went**", "fr": "**Le déroulement**"}[language], "- *")
        assert not {"{", "?"} & set(recap)
        assert "no attack" not in recap


def test_the_longest_names_still_fit():
    armies = [army(f"{'*' * 70}{number}", f"{'_' * 70}{'ab'[number % 2]}") for number in range(20)]
    recap = told(duel(armies=armies, name="~" * 80))
    assert 1000 < len(recap) <= 2000
    assert recap.splitlines()[0].endswith("**")


def test_the_lightest_items_go_first_and_the_rest_keep_their_order():
    items = [Item(["a" * 20], weight=2), Item(["b" * 20], weight=1), Item(["c" * 20], weight=3)]
    recap = Recap("T", [], [Section("H", items), Section("Gone", [Item(["d" * 20])])])
    assert fitted(recap, DISCORD, 60) == f"**T**\n\n**H**\n- A{'a' * 19}\n- C{'c' * 19}"


@pytest.mark.parametrize(
    "name",
    ["@everyone", "<@123> <#4>", "**a** _b_ ~~c~~ ||d|| `e`", "[x](https://example.org)", "# a\\", "> a", "1. a"],
)
def test_a_name_mentions_nobody_and_breaks_nothing(name):
    recap = told(duel(armies=[army(name, name), army("Orcs", "Horde", cr="2")]))
    plain = told(duel(armies=[army("Guard", "Crown"), army("Orcs", "Horde", cr="2")]))
    assert [each for each in ("@e", "@1", "<#", "://", "||") if each in recap] == []
    assert str(as_html(recap)).count("<") == str(as_html(plain)).count("<")
    assert name in recap.replace("\\\\", "\0").replace("\\", "").replace("\0", "\\").replace(INVISIBLE, "")


def test_the_command_prints_it(capsys):
    file = str(EXAMPLES / "kingdom.json")
    call_command("play", "--recap", "--to-end", "--language", "fr", file)
    assert capsys.readouterr().out.startswith("**A skirmish in the fog — Victoire pour horde contre crown**\nPertes")
    call_command("play", "--recap", "--to-end", "--json", file)
    assert json.loads(capsys.readouterr().out).keys() >= {"recap", "armies"}
