import pytest
from django.utils import translation

from campaigns.i18n import translate
from rulesets.core.events import Event, Fact, Wording, narrate
from rulesets.core.text import ENGLISH, plural
from rulesets.core.visibility import GM


@pytest.mark.parametrize(
    ("count", "said"), [(0, "0 days"), (1, "1 day"), (-1, "−1 day"), (1.0, "1 day"), (1.5, "1.5 days"), ("?", "? days")]
)
def test_a_plural_follows_its_number(count, said):
    assert ENGLISH.translate(plural("{count} day", "{count} days", count=count)) == said


def test_french_counts_zero_as_one():
    with translation.override("fr"):
        said = [
            translate(plural("About {likely} more round", "About {likely} more rounds", "likely", likely=count))
            for count in (0, 1, 2)
        ]
    assert ["rounds" in each for each in said] == [False, False, True]


def test_a_wording_counts_one_of_its_facts():
    wordings = {"rallied": Wording(plural("One knight rallied.", "{knights} knights rallied.", "knights"))}
    lines = narrate([Event("rallied", facts={"knights": Fact(count)}) for count in (1, 3)], wordings, None, GM)
    assert [ENGLISH.translate(line.headline) for line in lines] == ["One knight rallied.", "3 knights rallied."]
