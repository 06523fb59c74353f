"""A creature's stat block makes an army of that creature, and is never read as an army's."""

import json
import re

import pytest

from armies.bestiary.index import creatures
from rulesets.core.text import ENGLISH, Refusal
from rulesets.kingdom.bestiary.soldiers import of_creature
from tests.armies.formats.reader import questions, read, stated

GNASHER = """Bog Gnasher CR 6
XP 2,400
CE Large monstrous humanoid (aquatic)
Init +1; Senses darkvision 60 ft., scent; Perception +6
DEFENSE
AC 17, touch 10, flat-footed 16 (+8 natural, -1 size)
hp 66 (7d10+28); regeneration 3 (fire)
Fort +6, Ref +6, Will +5
DR 5/silver; Immune poison; SR 17
OFFENSE
Speed 50 ft., fly 20 ft. (poor)
Melee 2 claws +9 (1d6+4 plus grab)
Ranged spit +6 (1d6)
Special Attacks mud bath (DC 15)
Sorcerer Spells Known (CL 5th)
2nd (4/day)—fog cloud
1st (6/day)—grease
STATISTICS
Str 19, Dex 12, Con 18, Int 7, Wis 10, Cha 14
Base Atk +7; CMB +12; CMD 23
"""
FRENCH = """{s:BDTitre|Bog Gnasher|FP 6}
{s:BDTexte|2 400 PX}
* Humanoïde monstrueux (aquatique) de taille G, CM
* '''Init''' +1 ; '''Sens''' [[odorat]], vision dans le noir à 18 m (12 {s:c}) ; Perception +6
{s:BDSousTitre|Défense}
* '''CA''' 17, contact 10, pris au dépourvu 16
* '''pv''' 66 (7 DV ; 7d10+28) ; régénération 3 (feu)
* '''Réf''' +6, '''Vig''' +6, '''Vol''' +5
* '''RD''' 5/argent ; '''Immunités''' poison ; '''RM''' 17
* '''VD''' 15 m (10 {s:c}), vol 4,50 m (médiocre)
* '''Corps à corps''' 2 griffes, +9 (1d6+4 et étreinte)
* '''À distance''' crachat, +6 (1d6)
* '''Attaque spéciale''' bain de boue (DD 15)
* '''Sorts d’ensorceleur connus''' (NLS 5)
* 2e (4/jour) — nappe de brouillard
* '''For''' 19, '''Dex''' 12, '''Con''' 18, '''Int''' 7, '''Sag''' 10, '''Cha''' 14
"""
OBSIDIAN = """---
name: gnasher-note
---
```statblock
Monster_CR: 6
name: "Bog Gnasher"
alignment: CE
size: Large
type: monstrous humanoid
subtype: (aquatic)
INI: +1
senses: darkvision, scent
AC: 17, touch 10
HP: 66
HP_extra: regeneration 3 (fire)
HD: 7d10+28
immune: poison
SR: 17
speed: 50 ft., fly 20 ft. (poor)
melee: 2 claws +9 (1d6+4 plus grab)
ranged: spit +6 (1d6)
pf1e_stats: [19, 12, 18, 7, 10, 14]
ecology:
  - name: Environment
    desc: marsh
spells_known:
  - name:
    desc: (CL 5)
  - name: 2nd
    desc: fog cloud
```
## Description
A large army of them is said to sleep under the fen.
```encounter-table
name: Something else
```
"""
ARMY = {"name": "Bog Gnasher", "creature": "bog gnasher", "cr": "6", "hit_die": 10, "alignment": "CE", "speed": 3}
ABILITIES = "aquatic darkvision flight grab immunity:poison regeneration:3 scent spell-resistance spellcasting:2"
ARMY |= {"creature_type": "monstrous-humanoid", "ranged": True, "abilities": ABILITIES.split()}
PIKES = "Pikes\nSize: Large\nSpeed 2\nhp 16; ACR 3\nDV 13; OM +3\n"
LAYOUTS = {
    "text": GNASHER,
    "spaced": GNASHER.replace("\n", "\n\n").replace(" CR 6", "\nCR 6"),
    "one line": GNASHER.replace("\n", " "),
    "wrapped": GNASHER.replace("ft., ", "ft.,\n").replace("plus ", "plus\n"),
    "markdown": "## " + re.sub(r"(?m)^(Init|AC|hp|Speed|Melee|Str) ", r"- **\1:** ", GNASHER).replace("CR 6", "(CR 6)"),
    "site": f"Home\nMonsters\nLesser Gnasher CR 2\nIt smells of mud.\n\n{GNASHER}Morale It flees at 5 hp.\nSpeed 4",
    "html": "<html><body><table><tr><td><h2>" + GNASHER.replace("\n", "</h2>", 1).replace("\n", "<br />"),
    "labelled": GNASHER.replace("CE Large ", "**Alignment** CE\n**Size** Large\n**Type** "),
    "french wiki": FRENCH,
    "squares": FRENCH.replace("15 m (10 {s:c})", "10 cases").replace("66 (7 DV ; 7d10+28)", "66 ; DV 7d10+28"),
    "obsidian": OBSIDIAN,
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_army_and_asks_only_how_many(text):
    assert stated(text) == [ARMY]
    assert [remark.asks for remark in read(text).every_remark] == ["size"]


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_one_after_another(text):
    assert [army["name"] for army in stated(f"{text}\n\n{text.replace('Bog', 'Fen')}")] == [
        "Bog Gnasher",
        "Fen Gnasher",
    ]


def test_creatures_among_armies():
    assert stated(f"{PIKES}\n{GNASHER}\n{PIKES}") == [*stated(PIKES), ARMY, *stated(PIKES)]


def test_an_army_with_its_soldiers_line_is_no_creature():
    assert stated("Pikes CR 3\nLN Medium humanoid (human)\nhp 16 (3d10)\nDV 13; OM +3")[0]["dv"] == 13


def test_traits_with_no_effect_keep_their_own_words():
    assert list(map(ENGLISH.translate, read(FRENCH).armies[0].creature.unused)) == ["bain de boue", "DR 5/argent"]


def test_what_the_block_lacks_is_asked():
    assert questions(GNASHER.replace(" CR 6", "").replace("(7d10+28)", "")).keys() == {"size", "cr", "hit_die"}


def test_the_commonest_hit_die_counts():
    assert stated(GNASHER.replace("7d10", "7 HD; 5d8+2d12"))[0]["hit_die"] == 8


def test_a_row_or_an_object():
    row = {"Name": "Rot Hulk", "CR": "2", "Size": "Large", "Type": "undead", "AC": "12", "HP": "30", "HD": "4d8"}
    row |= {"Str": "18", "Con": "12", "Int": "-"}
    army = {"name": "Rot Hulk", "creature": "rot hulk", "cr": "2", "hit_die": 8, "creature_type": "undead"}
    expected = [army | {"abilities": ["mindless", "undead"]}]
    assert stated(json.dumps(row)) == stated(f"{','.join(row)}\n{','.join(row.values())}", "a.csv") == expected


def printed(creature):
    speeds = ", ".join(f"{way} {feet} ft.".removeprefix("land ") for way, feet in creature.speed.items())
    lines = [
        f"{creature.name} CR {creature.cr}",
        f"{creature.alignment} {creature.size.title()} {creature.type.replace('-', ' ')} ({', '.join(creature.subtypes)})",
        f"AC 10\nhp 9 (2d{creature.hit_die})\nSpeed {speeds}\nStr 10, Int {'—' if creature.mindless else 9}",
        creature.immune and f"Immune {', '.join(creature.immune)}",
        creature.dr and f"DR {creature.dr}",
        creature.sr and f"SR {creature.sr}",
        creature.spell_level and f"Spells Known (CL 20th)\n{creature.spell_level}th—a spell",
        f"SQ {', '.join(creature.traits)}",
    ]
    return "\n".join(filter(None, lines))


def test_the_bestiary_reads_back():
    differing = {}
    for creature in creatures().values():
        [found] = stated(printed(creature))
        army = of_creature(creature).army
        figures = [found.get(name) for name in ("name", "cr", "hit_die", "creature_type")]
        lost = set(army.abilities) - set(found.get("abilities", ()))
        if lost or [*figures, found.get("speed", 0)] != [
            creature.name,
            army.cr,
            army.hit_die,
            creature.type,
            army.speed,
        ]:
            differing[creature.name] = lost or found
    assert differing == {}


@pytest.mark.parametrize("piece", ["(", "a, ", "AC 1 ", "CR ", "\nSenses a,", "1d", "<a ", "<!--", "<![ ", "\n<td>"])
@pytest.mark.parametrize("layout", ["text", "html"])
def test_long_repetitions_end(layout, piece):
    assert stated(LAYOUTS[layout] + "SQ " + piece * 5000)[0]["cr"] == "6"


def test_neither_an_encounters_heading_nor_a_variant_is_part_of_the_creature():
    plain = GNASHER.replace("Ranged spit +6 (1d6)\n", "")
    page = f"## Ambush (CR 9)\n\n### {plain.replace(' CR 6', chr(10) + 'CR 6')}\nVariant: Spitter\nRanged spit +6"
    assert stated(page) == stated(plain)


def test_a_creature_of_the_second_edition_is_refused():
    with pytest.raises(Refusal, match="second edition"):
        read("Gnasher Creature 5\nPerception +11\nStr +5, Dex +2, Con +6\nAC 20; HP 115")
