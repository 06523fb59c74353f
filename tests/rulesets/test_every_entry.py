"""Each stock entry has a proof: a scene, and its result by the rules. It must fail without the entry's effect."""

from functools import partial

import msgspec
import pytest

from rulesets.core.dice import Dice
from rulesets.core.text import Refusal
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import aftermath
from rulesets.kingdom.catalogue.entries import Behavior, Entry
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.files import battle_file
from tests.rulesets.table import army, fight, having, led, melee, ranged, using

BOWS = {"resources": ["ranged-weapons"]}
ENGINES = {"resources": ["siege-engines:2"]}
UNDEAD = {"creature_type": "undead"}


def dealt(a=None, b=None, *rounds, **fields):
    """The damage that B has taken. By default A rolls 15 in one melee round, which does 5."""
    return 33 - fight(a, b, *(rounds or [melee(A=15)]), **fields).b.hp


def taken(a=None, b=None, *rounds, **fields):
    return 33 - fight(a, b, *(rounds or [melee(B=15)]), **fields).a.hp


def exchange(a=None, b=None, **fields):
    """Both roll 18, which does 8."""
    fought = fight(a, b, melee(A=18, B=18), **fields)
    return 33 - fought.b.hp, 33 - fought.a.hp


def shot(a=None, b=None, **fields):
    """A shoots with a 20, which does 10."""
    return dealt(BOWS | (a or {}), b, ranged(A=20), **fields)


def morale(a, roll, b=None, **fields):
    return fight(a, b, **fields).figure("morale", roll=roll)


def healed(a, **orders):
    return fight({"hp": 10} | a, None, melee(A=orders or 2)).a.hp - 10


def behind(kind, a, *rounds):
    """The damage done with a 20 to an army behind 8 Defense of this kind, which is 2."""
    forts = [{"name": "Keep", "parts": [{"kind": kind, "defense": 8}]}]
    return dealt(a, {"fortification": "Keep"}, *rounds, melee(A=20), fortifications=forts)


def escapes(a):
    return fight({"tactic": "withdraw"} | a, None, melee(A={"withdraw": 1}, B={"pursue": 20, "attack": 20})).a.hp == 33


def wavers(a, *rolls):
    return fight({"hp": 8} | a, None, melee(A={"rout": list(rolls)}, B={"attack": 13, "parting": 2})).a.status


def suffers(a, ability):
    fought = fight(a, having(ability), melee(A={"fear": 1}, B=11), melee(A=15, B={"bleed": 4}))
    return {"fear": fought.b.hp == 33, "paralysis": fought.a.paralysis, "disease": fought.a.infected}.get(
        ability, fought.a.hp < 32
    )


def immunities(a):
    return [ability for ability in ("disease", "fear", "paralysis", "poison") if not suffers(a, ability)]


def between_battles(behavior, a):
    fought = fight(a)
    return bool(sheet.constant_sources(fought.a.army, fought.battle.catalogue, behavior))


def bleeds(slug):
    rounds = (melee(A=15), melee(A={"bleed": 4}))
    return dealt(having(slug), None, *rounds), dealt(having(slug, **BOWS), None, ranged(A=15), rounds[1])


def paralyses(slug, b=None):
    return dealt(having(slug), b, *[melee(A=15)] * 3)


def blasts(slug):
    return dealt(having(slug), None, ranged(A={"attack": 15, "breath": 3}))


def senses(slug):
    return exchange(having(slug), conditions=["darkness"]), shot(having(slug), conditions=["rain"])


def strikes(slug):
    return dealt(having(slug)), dealt(having(slug), None, melee(A=10))


def channels(slug, a, b):
    healing = fight(having(slug, hp=10, **a), b, melee(A={"attack": 15, "use": [slug]}))
    return dealt(having(slug, **a), b, melee(A={"attack": 15, "extra": 3})), healing.a.hp - 10, 33 - healing.b.hp


def specializes(slug):
    return [
        dealt(having(slug), None, melee(A={"use": [f"{slug}:{reach}"]}), melee(A=15)) for reach in ("melee", "ranged")
    ]


def mercy():
    fought = fight(having("mercy"), having("disease", hp=1), melee(A=15, B=15))
    return fought.a.infected, aftermath.propose_aftermath(fought.battle, {}, Dice())[0].results[0].infected


def last_stand():
    fought = fight(having("ferocity", hp=1), None, melee(B=15), melee(A=20))
    return 33 - fought.b.hp, fought.a.status, fought.battle.winner


def spawn(choice):
    fought = fight(having("create-spawn", hp=10), {"hp": 1}, melee(A={"attack": 15, "use": [f"create-spawn:{choice}"]}))
    return fought.a.hp, [(other.army.size, other.side) for other in fought.others]


def judged(choice, b=None):
    fought = fight(having("judgment", hp=20), b, melee(A={"attack": 15, "use": [f"judgment:{choice}"]}, B=15))
    return 33 - fought.b.hp, 20 - fought.a.hp


def challenge(*abilities):
    fought = fight(having(*abilities), None, melee(A={"use": ["challenge:B"]}, C=2), others=[army("C", "south")])
    return [fought.figure(figure, against=enemy) for enemy in "BC" for figure in ("om", "dv")]


def gift(ability, order):
    fought = fight(having(ability), None, melee(A={"use": [order]}, C=2), others=[army("C", "north")])
    return fought.figure("om"), fought.figure("om", "C"), fought.figure("morale", "C", roll="rout")


def wild_shape():
    change, change_back = (melee(A={"use": [f"wild-shape:{shape}"]}) for shape in ("darkvision", "end"))
    druids = having("wild-shape", "spellcasting:3")
    return [
        fight(druids, None, *rounds, conditions=["darkness"]).figure("om")
        for rounds in ([change], [change, change_back])
    ]


def wrecked(a, roll):
    return fight(using("siegebreaker") | a, ENGINES, melee(A={"attack": [15, roll]})).b.army.resources


def smites(b):
    return dealt(having("smite-evil"), b, melee(A={"attack": 15, "use": ["smite-evil"]}), melee(A=10))


PROOFS = {
    "tactic:withdraw": (
        lambda: (
            fight({"tactic": "withdraw"}).figure("om"),
            fight({"tactic": "withdraw"}, None, melee(A={"withdraw": 11}, B={"pursue": 10})).a.status,
        ),
        (4, "withdrawn"),
    ),
    "tactic:cautious-combat": (
        lambda: (dealt(using("cautious-combat")), morale(using("cautious-combat"), "rout")),
        (3, 2),
    ),
    "tactic:cavalry-experts": (
        lambda: [
            dealt(using("cavalry-experts", **a), b)
            for a, b in ((having("mount"), None), (having("mount"), having("mount")), ({}, None))
        ],
        [8, 5, 5],
    ),
    "tactic:defensive-wall": (lambda: exchange(using("defensive-wall")), (6, 6)),
    "tactic:dirty-fighters": (
        lambda: dealt(using("dirty-fighters", **BOWS), None, ranged(A=11), melee(A=11), melee(A=11)),
        1 + 7 + 1,
    ),
    "tactic:expert-flankers": (lambda: exchange(using("expert-flankers")), (10, 10)),
    "tactic:false-retreat": (
        lambda: [hurt(using("false-retreat"), None, *[melee(A=12, B=17)] * 3) for hurt in (dealt, taken)],
        [0 + 8 + 2, 7 + 1 + 7],
    ),
    "tactic:full-defense": (lambda: exchange(using("full-defense")), (4, 4)),
    "tactic:relentless-brutality": (lambda: exchange(using("relentless-brutality")), (12, 12)),
    "tactic:siegebreaker": (lambda: (wrecked({}, 11), wrecked({}, 10)), (("siege-engines:1",), ("siege-engines:2",))),
    "tactic:sniper-support": (
        lambda: (dealt(using("sniper-support", **BOWS)), dealt(using("sniper-support")), shot(using("sniper-support"))),
        (7, 5, 10),
    ),
    "tactic:spellbreaker": (
        lambda: (taken(using("spellbreaker"), having("spellcasting:1")), taken(using("spellbreaker"))),
        (2, 5),
    ),
    "tactic:taunt": (
        lambda: [
            dealt(using("taunt"), None, *(melee(A=11, B={"taunt": roll}) for roll in rolls))
            for rolls in ([15], [16, 16, 1])
        ],
        [3, 3],
    ),
    "boon:bloodied-but-unbroken": (
        lambda: [
            dealt({"hp": hp} | led("bloodied-but-unbroken", level=level)) for hp, level in ((17, 4), (16, 4), (16, 10))
        ],
        [5, 6, 7],
    ),
    "boon:bonus-tactic": (lambda: dealt({"tactic": "expert-flankers"} | led("bonus-tactic:expert-flankers")), 7),
    "boon:defensive-tactics": (lambda: taken(led("defensive-tactics")), 3),
    "boon:flexible-tactics": (
        lambda: [
            morale(led("flexible-tactics", level=level), roll)
            for level, roll in ((6, "tactic"), (12, "tactic"), (12, "rout"))
        ],
        [5, 10, 0],
    ),
    "boon:hit-and-run": (
        lambda: [
            fight(
                led("hit-and-run"), None, melee(A={"use": ["hit-and-run"], "withdraw": roll}, B={"pursue": 10})
            ).a.status
            for roll in (9, 8)
        ],
        ["withdrawn", "fighting"],
    ),
    "boon:hold-the-line": (
        lambda: (wavers(led("hold-the-line"), 1, 15), wavers(led("hold-the-line"), 1, 14, 20)),
        ("fighting", "routed"),
    ),
    "boon:live-off-the-land": (lambda: between_battles(Behavior.FORAGES, led("live-off-the-land")), True),
    "boon:loyalty": (lambda: [morale(led("loyalty", level=level), "rout") for level in (11, 12)], [2, 4]),
    "boon:merciless": (
        lambda: (
            morale(led("merciless"), "pursue"),
            fight(led("merciless"), {"tactic": "withdraw"}).figure("om", roll="parting"),
            dealt(led("merciless")),
        ),
        (1, 7, 5),
    ),
    "boon:sharpshooter": (
        lambda: (behind("stone", led("sharpshooter") | BOWS), behind("stone", led("sharpshooter"))),
        (4, 2),
    ),
    "boon:triage": (
        lambda: (
            healed(led("triage"), action="triage"),
            dealt(led("triage"), None, melee(A={"action": "triage", "attack": 15})),
            healed(led("triage") | {"resources": ["healing-potions"]}, action="potions"),
        ),
        (3, 1, 15),
    ),
    "resource:healing-potions": (
        lambda: (
            healed({"resources": ["healing-potions"]}, action="potions"),
            dealt({"resources": ["healing-potions"]}, None, melee(A={"action": "potions", "attack": 20})),
        ),
        (12, 0),
    ),
    "resource:improved-armor": (lambda: taken({"resources": ["improved-armor"]}), 4),
    "resource:magic-armor": (lambda: taken({"resources": ["improved-armor", "magic-armor"]}), 3),
    "resource:improved-weapons": (lambda: dealt({"resources": ["improved-weapons"]}), 6),
    "resource:magic-weapons": (
        lambda: dealt({"resources": ["improved-weapons", "magic-weapons"]}, having("significant-defense")),
        7,
    ),
    "resource:mounts": (lambda: exchange({"resources": ["mounts"]}), (10, 6)),
    "resource:ranged-weapons": (shot, 10),
    "resource:siege-engines": (
        lambda: dealt(ENGINES, {"conditions": ["fortifications"]}, melee(A={"attack": 15, "siege": [4, 3]})),
        6,
    ),
    "field:darkness": (lambda: exchange(conditions=["darkness"]), (9, 9)),
    "field:dim-light": (lambda: exchange({"exempt": ["dim-light"]}, conditions=["dim-light"]), (8, 7)),
    "field:fog": (
        lambda: (
            dealt(conditions=["fog"]),
            dealt(None, None, melee(A=11), conditions=["fog"]),
            morale(None, "withdraw", conditions=["fog"]),
        ),
        (2, 1, 2),
    ),
    "field:rain": (lambda: (shot(conditions=["rain"]), dealt(conditions=["rain"])), (6, 5)),
    "field:snow": (
        lambda: (shot(conditions=["snow"]), shot(conditions=["snow", "rain", "fog", "wind:strong"])),
        (3, 3),
    ),
    "field:sandstorm": (lambda: exchange(conditions=["sandstorm"]), (5, 5)),
    "field:wind": (
        lambda: [
            shot(a, conditions=[f"wind:{wind}"])
            for a in (None, having("rock-throwing"))
            for wind in ("strong", "severe", "windstorm", "hurricane", "tornado")
        ],
        [8, 6, 0, 0, 0, 14, 14, 10, 6, 0],
    ),
    "position:advantageous-terrain": (lambda: exchange({"conditions": ["advantageous-terrain"]}), (8, 6)),
    "position:battlefield-advantage": (lambda: exchange({"conditions": ["battlefield-advantage"]}), (10, 6)),
    "position:fortifications": (lambda: taken({"conditions": ["fortifications:3"]}), 2),
    "position:ambush": (
        lambda: [
            fight({"conditions": ["ambush"]}, using("full-defense"), dice={"A": {"ambush": [roll]}}).b.tactic
            for roll in (15, 14)
        ],
        ["standard", "full-defense"],
    ),
    "position:heroics": (lambda: exchange({"conditions": ["heroics:-4"]}), (4, 12)),
    **{
        f"ability:{slug}": (partial(bleeds, slug), (9, 5))
        for slug in ("ability-damage", "bleed", "burn", "discovery", "poison", "rogue-talent")
    },
    **{
        f"ability:{slug}": (partial(paralyses, slug), 5 + 6 + 7)
        for slug in ("paralysis", "petrification", "stunning-fist", "whirlwind")
    },
    **{f"ability:{slug}": (partial(blasts, slug), 8) for slug in ("bomb", "breath-weapon")},
    **{f"ability:{slug}": (partial(senses, slug), ((10, 7), 8)) for slug in ("blindsense", "scent", "tremorsense")},
    **{
        f"ability:{slug}": (partial(strikes, slug), (6, 1))
        for slug in ("animal-companion", "eidolon", "pounce", "powerful-charge", "trample")
    },
    **{f"ability:{slug}": (partial(strikes, slug), (6, 0)) for slug in ("rake", "rend")},
    **{
        f"ability:{slug}": (partial(channels, slug, {}, UNDEAD), (8, 6, 2))
        for slug in ("channel-positive-energy", "lay-on-hands")
    },
    "ability:channel-negative-energy": (partial(channels, "channel-negative-energy", UNDEAD, {}), (8, 6, 2)),
    "ability:alchemy": (lambda: healed(having("alchemy"), action="alchemy"), 12),
    "ability:amphibious": (
        lambda: (behind("moat", having("amphibious")), behind("walls", having("amphibious"))),
        (10, 2),
    ),
    "ability:aquatic": (
        lambda: (
            exchange(having("aquatic"), {"conditions": ["in-water"]}),
            exchange(having("aquatic")),
            exchange(having("aquatic", "amphibious")),
        ),
        ((9, 7), (6, 8), (8, 8)),
    ),
    "ability:armor-training": (lambda: between_battles(Behavior.UNBURDENED, having("armor-training")), True),
    "ability:aura-of-courage": (
        lambda: (wavers(having("aura-of-courage"), 1), immunities(having("aura-of-courage"))),
        ("fighting", ["fear"]),
    ),
    "ability:blindsight": (
        lambda: (senses("blindsight"), exchange(having("blindsight"), having("invisibility"))),
        (((11, 6), 10), (8, 8)),
    ),
    "ability:bravery": (lambda: [morale(having("bravery:3"), roll) for roll in ("fear", "rout", "tactic")], [3, 3, 0]),
    "ability:brew-potion": (lambda: between_battles(Behavior.BREWS, having("brew-potion")), True),
    "ability:burrow": (
        lambda: behind("walls", having("burrow"), melee(A={"action": "burrow:walls", "attack": 20})),
        10,
    ),
    "ability:cannibalize": (lambda: between_battles(Behavior.FEEDS, having("cannibalize")), True),
    "ability:challenge": (lambda: challenge("challenge"), [8, 16, 6, 15]),
    "ability:climb": (lambda: [behind(kind, having("climb")) for kind in ("walls", "moat", "force")], [4, 2, 2]),
    "ability:combat-style": (partial(specializes, "combat-style"), [6, 5]),
    "ability:construct": (lambda: immunities(having("construct")), ["disease", "fear", "paralysis", "poison"]),
    "ability:create-sandstorm": (
        lambda: dealt(having("create-sandstorm"), None, melee(A={"use": ["create-sandstorm"]}), melee()),
        2,
    ),
    "ability:create-spawn": (lambda: (spawn("heal"), spawn("spawn")), ((22, []), (10, [("tiny", "north")]))),
    "ability:darkvision": (lambda: exchange(having("darkvision"), conditions=["darkness", "dim-light"]), (11, 5)),
    "ability:disease": (lambda: suffers(None, "disease"), True),
    "ability:divine-health": (lambda: immunities(having("divine-health")), ["disease"]),
    "ability:earth-glide": (
        lambda: (
            behind("stone", having("earth-glide")),
            behind("timber", having("earth-glide")),
            behind("timber", having("earth-glide"), melee(A={"action": "earth-glide"})),
        ),
        (10, 2, 10),
    ),
    "ability:energy-drain": (lambda: dealt(having("energy-drain"), None, *[melee(A=15)] * 3), 5 + 6 + 6),
    "ability:evasion": (
        lambda: taken(
            having("evasion"), having("spellcasting:4", "breath-weapon"), melee(B={"attack": 15, "breath": 4})
        ),
        5 + 2 + 2,
    ),
    "ability:fast-healing": (lambda: (healed(having("fast-healing:5")), healed(having("fast-healing:1"))), (2, 1)),
    "ability:favored-enemy": (
        lambda: [
            dealt(having("favored-enemy:orc"), {"creature": creature})
            for creature in ("Orcs (fighter 3)", "orques", "sorcerers")
        ],
        [6, 6, 5],
    ),
    "ability:favored-terrain": (
        lambda: exchange(having("favored-terrain"), {"conditions": ["battlefield-advantage"]}),
        (7, 9),
    ),
    "ability:fear": (
        lambda: [taken(having("fear"), None, melee(A=15, B={"fear": roll}), melee(B=15)) for roll in (15, 16)],
        [0, 5],
    ),
    "ability:ferocity": (last_stand, (6, "defeated", "south")),
    "ability:flight": (
        lambda: (
            behind("walls", having("flight")),
            behind("stone", having("flight")),
            *(taken(having("flight"), b, melee(A={"action": "hold"}, B=15)) for b in (None, BOWS, having("flight"))),
        ),
        (10, 2, 0, 5, 5),
    ),
    "ability:flurry-of-blows": (
        lambda: dealt(having("flurry-of-blows", **BOWS), None, ranged(A=11), melee(A=11), melee(A=11)),
        1 + 2 + 3,
    ),
    "ability:grab": (
        lambda: [
            morale(None, roll, having("grab"), others=[army("C", "south", **having("grab"))])
            for roll in ("rout", "withdraw", "tactic")
        ],
        [-2, -2, 0],
    ),
    "ability:hex": (
        lambda: (healed(having("hex:healing"), use=["hex"]), between_battles(Behavior.BREWS, having("hex:cauldron"))),
        (3, True),
    ),
    "ability:hunters-bond": (
        lambda: (gift("hunters-bond:companions", "hunters-bond:C"), dealt(having("hunters-bond:animal"))),
        ((6, 7, 0), 6),
    ),
    "ability:immunity": (lambda: immunities(having("immunity:poison", "immunity:fear")), ["fear", "poison"]),
    "ability:incorporeal": (
        lambda: (
            exchange(having("incorporeal"), {"resources": ["magic-armor"]}),
            taken(having("incorporeal"), having("ki-pool")),
            escapes(having("incorporeal")),
        ),
        ((8, 0), 2, True),
    ),
    "ability:inspire-courage": (
        lambda: (dealt(having("inspire-courage")), gift("inspire-courage", "inspire-courage:C")),
        (6, (6, 7, 2)),
    ),
    "ability:invisibility": (
        lambda: (exchange(having("invisibility")), escapes(having("invisibility"))),
        ((10, 6), True),
    ),
    "ability:judgment": (
        lambda: [judged("damage"), judged("dv"), judged("heal"), judged("magic", having("significant-defense"))],
        [(6, 5), (5, 4), (5, 2), (5, 5)],
    ),
    "ability:ki-pool": (lambda: dealt(having("ki-pool"), having("significant-defense")), 5),
    "ability:light-blindness": (
        lambda: (exchange(having("light-blindness"), conditions=["bright-light"]), exchange(having("light-blindness"))),
        ((6, 10), (8, 8)),
    ),
    "ability:light-sensitivity": (lambda: exchange(having("light-sensitivity"), conditions=["bright-light"]), (7, 9)),
    "ability:low-light-vision": (lambda: exchange(having("low-light-vision"), conditions=["dim-light"]), (8, 7)),
    "ability:mercy": (mercy, (True, False)),
    "ability:mindless": (lambda: wavers(having("mindless"), 1), "fighting"),
    "ability:mobility": (
        lambda: [
            dealt(having("mobility:swamp"), b, terrain=terrain)
            for b, terrain in ((None, "swamp"), (having("mobility:swamp"), "swamp"), (None, "hills"))
        ],
        [6, 5, 5],
    ),
    "ability:mount": (lambda: exchange(having("mount")), (9, 7)),
    "ability:order": (lambda: challenge("challenge", "order"), [8, 17, 6, 15]),
    "ability:plant": (lambda: immunities(having("plant")), ["fear", "paralysis", "poison"]),
    "ability:poison-resistance": (
        lambda: [
            taken(having("poison-resistance:4"), having(cause), melee(B=11), melee(B={"bleed": 5}))
            for cause in ("poison", "bleed")
        ],
        [4, 6],
    ),
    "ability:rage": (
        lambda: [
            hurt(having("rage") | using("defensive-wall"), None, melee(A={"use": ["rage"]}), melee(A=15, B=15))
            for hurt in (dealt, taken)
        ],
        [7, 6],
    ),
    "ability:regeneration": (
        lambda: (
            healed(having("regeneration:5", "fast-healing:2")),
            fight(having("regeneration:2", hp=1), {"hp": 1}, melee(A=15, B=15)).battle.winner,
        ),
        (3, "north"),
    ),
    "ability:rock-catching": (
        lambda: (
            shot(None, having("rock-catching")),
            shot(having("rock-throwing"), having("rock-catching")),
            dealt(None, having("rock-catching")),
        ),
        (9, 12, 5),
    ),
    "ability:rock-throwing": (
        lambda: (dealt(having("rock-throwing"), None, ranged(A=15)), dealt(having("rock-throwing"))),
        (9, 5),
    ),
    "ability:shield-ally": (lambda: taken(having("shield-ally")), 4),
    "ability:significant-defense": (
        lambda: (
            taken(having("significant-defense")),
            taken(
                having("significant-defense"),
                None,
                melee(B=15, gm=[{"do": "adjust", "army": "A", "overcome_by": {"B": True}}]),
            ),
        ),
        (0, 5),
    ),
    "ability:smite-evil": (
        lambda: [
            smites(b) for b in (None, {"alignment": "CE"}, UNDEAD, {"alignment": "LE", "creature_type": "outsider"})
        ],
        [5, 7, 9, 9],
    ),
    "ability:sneak-attack": (
        lambda: (
            dealt(having("sneak-attack") | using("expert-flankers")),
            dealt(having("sneak-attack", conditions=["ambush"]), dice={"A": {"ambush": [10]}}),
            dealt(having("sneak-attack")),
        ),
        (8, 6, 5),
    ),
    "ability:spell-resistance": (
        lambda: (taken(having("spell-resistance"), having("spellcasting:3")), taken(having("spell-resistance"))),
        (2, 5),
    ),
    "ability:spellcasting": (lambda: exchange(having("spellcasting:3"), having("significant-defense")), (11, 5)),
    "ability:swarm": (
        lambda: (
            exchange(having("swarm"), {"resources": ["magic-armor"]}),
            exchange(having("swarm"), having("incorporeal", "ki-pool")),
            escapes(having("swarm")),
        ),
        ((8, 4), (0, 12), True),
    ),
    "ability:tactician": (lambda: dealt(having("tactician:expert-flankers", tactic="expert-flankers")), 7),
    "ability:teleportation": (
        lambda: (behind("force", having("teleportation")), escapes(having("teleportation"))),
        (10, True),
    ),
    "ability:track": (
        lambda: (
            morale(having("track"), "pursue"),
            fight(having("track")).figure("dv", roll="ambush"),
            exchange(having("track"), conditions=["fog"]),
            exchange(having("track"), conditions=["fog", "snow"]),
        ),
        (6, 22, (6, 4), (4, 4)),
    ),
    "ability:trap-sense": (lambda: wrecked(having("trap-sense"), 8), ("siege-engines:1",)),
    "ability:trip": (lambda: (dealt(having("trip")), shot(having("trip"))), (6, 10)),
    "ability:undead": (
        lambda: (taken(having("undead")), fight(having("undead"), having("paralysis"), melee(B=15)).a.paralysis),
        (3, 0),
    ),
    "ability:unnatural-aura": (
        lambda: [
            taken(having("unnatural-aura"), b, melee(A=15, B={"fear": 1}), melee(B=15))
            for b in ({"creature_type": "animal"}, having("mount"), None)
        ],
        [0, 0, 5],
    ),
    "ability:vortex": (lambda: (paralyses("vortex", {"conditions": ["in-water"]}), paralyses("vortex")), (18, 15)),
    "ability:weapon-specialization": (partial(specializes, "weapon-specialization"), [7, 5]),
    "ability:wild-shape": (wild_shape, [6, 7]),
}

NO_EFFECT_ALONE = {
    "tactic:standard": {"a": {"tactic": "standard"}},
    "ability:damage-reduction": {"a": having("damage-reduction")},
    "ability:resistance": {"a": having("resistance")},
    # These two are read by abilities, whose proofs cover them.
    "field:bright-light": {"conditions": ["bright-light"]},
    "position:in-water": {"a": {"conditions": ["in-water"]}},
}


def test_every_entry_has_a_proof():
    assert PROOFS.keys() | NO_EFFECT_ALONE.keys() == STOCK.by_key.keys()


@pytest.mark.parametrize("key", PROOFS)
def test_the_entry_does_what_its_rule_says(key):
    scene, result = PROOFS[key]
    assert scene() == result


@pytest.mark.parametrize("key", PROOFS)
def test_the_proof_fails_without_the_entrys_effect(key, monkeypatch):
    entry = STOCK.by_key[key]
    hollow = msgspec.structs.replace(entry, effects=(), counters=(), hooks=(), immune=(), bars=(), replaces="")
    if entry.power:
        # It can still be ordered, so that the scene is played and not just refused.
        hollow = msgspec.structs.replace(hollow, power=msgspec.structs.replace(entry.power, grants=False, brings=""))
    monkeypatch.setattr(battle_file, "STOCK", STOCK.merged([hollow]))
    scene, result = PROOFS[key]
    if any(hook.behavior == Behavior.TEACHES for hook in entry.hooks):
        with pytest.raises(Refusal, match="not a valid tactic"):
            scene()
    else:
        assert scene() != result


@pytest.mark.parametrize("key", NO_EFFECT_ALONE)
def test_an_entry_with_no_effect_of_its_own_changes_nothing(key):
    entry = STOCK.by_key[key]
    assert entry == Entry(entry.kind, entry.slug, entry.name, entry.about)
    assert exchange(**NO_EFFECT_ALONE[key]) == (8, 8)


def test_every_entry_is_named_and_explained_in_both_languages():
    assert [
        entry.key
        for entry in STOCK.entries
        if not (entry.name.en and entry.name.fr and entry.about.en and entry.about.fr)
    ] == []
