import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.models import Division, General
from tests.visitor import filled, text

FRENCH = """Ordre de bataille
Camp;Nom;Type;Nation;Effectif;Expérience;Fatigue;Hex;Dés;Accompagne;Couleur
Prusse;Kleist;Général en chef;;;;;;2,0;=Garde
Prusse;=Garde;Infanterie légère;Autriche;8 000;vétérans;12,5;b2;;;bleu
"""
HEADER = "Side,Name,Kind,Men,Experience,Dice,Morale,Fatigue,Hex\n"


def preview(war, content, name="roster.csv"):
    return war.gm.post(war.url("divisions-upload"), {"file": SimpleUploadedFile(name, content)})


def confirm(war, previewed):
    return war.gm.post(war.url("divisions-upload"), {"source": filled(previewed, {})["source"]})


def listed(campaign):
    divisions = ("name", "faction__name", "arm", "nation", "men", "experience", "morale", "fatigue", "place")
    generals = ("name", "bonus", "chief", "strategy", "rides_with__name")
    return {*Division.current(campaign).values_list(*divisions), *General.current(campaign).values_list(*generals)}


def test_a_french_roster_is_previewed_then_saved_and_can_be_undone(war):
    previewed = preview(war, FRENCH.encode("cp1252"))
    assert ("Not read: row 1, the column “Couleur”" in text(previewed), listed(war.campaign)) == (True, set())
    confirm(war, previewed)
    assert listed(war.campaign) == {
        ("=Garde", "Prusse", "light-infantry", "austrian", 8000, "veteran", 11, 12.5, "B2"),
        ("Kleist", 2, True, 8, "=Garde"),
    }
    war.undo()
    assert listed(war.campaign) == set()


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("A,Bad,dragons,100", "Kind: “dragons” is none of"),
        ("A,Bad,infantry,7.5", "Men: “7.5” is not a whole number"),
        ("A,Bad,artillery,5000", "must be from 0 to 1000"),
        ("A,Bad,infantry,", "Men is blank"),
        ("A,Bad,infantry,100,,1", "Dice does not apply"),
        ("A,Bad,general,,,3", "Dice must be from 0 to 2"),
        ("A,Bad,infantry,100,militia,,7", "Morale must be from 0 to 6"),
        ("A,Bad,infantry,100,,,,50", "Fatigue must be from 0 to 49"),
        ("A,Bad,infantry,100,,,,,Z99", "not on the map"),
        ("A,Bad,infantry,100,,,,,A9", "open water"),
        ("A,Good,cavalry,100", "An earlier row has the same name"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_saved(war, row, reason):
    refused = preview(war, f"{HEADER}A,Good,infantry,100\n{row}".encode())
    assert (refused.status_code, reason in text(refused), "Save the order" in text(refused)) == (422, True, False)
    assert listed(war.campaign) == set()


@pytest.mark.parametrize(("kind", "language"), [("csv", "fr"), ("xlsx", "en")])
def test_what_is_exported_reads_back_the_same(war, umpire, kind, language):
    umpire.set(umpire.division("Hussars"), fatigue=7.25, name="=Hussars")
    exported = umpire.gm.get(umpire.url("divisions-export", kind), headers={"Accept-Language": language}).content
    war.gm.press(war.url("map-remove"), war.campaign.map_set.get())
    for _twice in range(2):
        confirm(war, preview(war, exported, f"roster.{kind}"))
    assert (listed(war.campaign), Division.current(war.campaign).count()) == (listed(umpire.campaign), 9)


def test_the_template_can_be_uploaded_as_it_is(war):
    confirm(war, preview(war, war.gm.get(war.url("divisions-export", "csv")).content))
    assert len(listed(war.campaign)) == 2


def test_a_side_has_one_chief_and_a_new_division_has_its_full_morale(umpire):
    assert "Valmont is already" in text(
        umpire.gm.submit(umpire.url("fighter-new", "generals"), name="Rival", chief="on")
    )
    umpire.gm.submit(umpire.url("fighter-new", "divisions"), name="The Guard", experience="elite")
    assert umpire.division("Guard").morale == 12
