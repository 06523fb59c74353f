import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rulesets.kingdom.army.army import Army
from rulesets.kingdom.army.emblems import emblem_of
from tests.theater.test_map import picture
from tests.visitor import Visitor, text
from theater.backup import restoring, writing


def upload(war, record, content=None):
    file = SimpleUploadedFile("face.png", content or picture())
    return war.gm.post(war.url("portrait-change", record), {"file": file}, follow=True)


@pytest.mark.parametrize(
    ("troops", "emblem"),
    [
        ({}, "foot"),
        ({"creature": "hill giants"}, "giants"),
        ({"creature": "géants des collines"}, "giants"),
        ({"creature": "force of sorcerers"}, "casters"),
        ({"resources": ("ranged-weapons",)}, "bows"),
        ({"resources": ("ranged-weapons", "mounts")}, "horse"),
        ({"abilities": ("flight",)}, "fliers"),
        ({"abilities": ("flight",), "creature_type": "undead"}, "undead"),
        ({"abilities": ("spellcasting:3",)}, "foot"),
        ({"creature": "hill giants", "emblem": "axes"}, "axes"),
    ],
)
def test_an_emblem_suits_what_can_be_seen_of_the_troops(troops, emblem):
    assert emblem_of(Army("Host", "medium", **troops)) == emblem


def test_a_chosen_emblem_is_on_the_sheet_and_the_battlefield(war):
    assert "#dragons" in war.edit_army("Guard", emblem="dragons").text
    assert "#dragons" in war.gm.get(war.duel().url()).text


def test_a_picture_is_seen_by_whoever_sees_the_name(war, player):
    fangs, grukka = war.army("Fangs"), war.commander("Grukka")
    display = war.link("display")

    def seen():
        addresses = [(player, war.url("portrait", each)) for each in (fangs, grukka)]
        addresses.append((Visitor(), f"{display}pictures/{fangs.key}/"))
        return [who.get(address).status_code == 200 for who, address in addresses]

    for record in (fangs, grukka):
        assert war.url("portrait", record) in upload(war, record).text
    assert seen() == [False, False, False]
    war.show("Fangs", "glimpse")
    assert seen() == [True, False, True]
    war.show("Fangs", "glimpse", "commander")
    assert seen() == [True, True, True]
    war.gm.post(war.url("portrait-change", fangs), {"remove": 1})
    assert seen() == [False, True, False]


def test_a_bad_file_leaves_the_picture_which_a_backup_keeps(war):
    guard = war.army("Guard")
    upload(war, guard)
    assert "not a picture that can be read" in text(upload(war, guard, b"<svg/>"))
    restored = restoring.restore(user=war.seat.user, content=writing.write(war.campaign))
    assert restored.portrait_set.get(subject=guard.key).content == war.campaign.portrait_set.get().content
