import pytest

from armies.fields import FIELDS, owned_by
from armies.formats.labels import field_of
from tests.visitor import filled


@pytest.mark.parametrize("field", FIELDS.values(), ids=list(FIELDS))
def test_each_label_names_its_own_field(field):
    assert {field_of(label) for label in (field.label.en, field.label.fr, *field.aliases.split(", ")) if label} == {
        field.name
    }


def test_the_armys_form_has_an_input_for_each_field_that_an_army_holds(war):
    inputs = filled(war.gm.get(war.url("army-new")), {})
    assert [name for name in owned_by("unit", "army") if name not in inputs] == []
