"""A menu of mounts, from the bestiary."""

from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from armies.bestiary.index import creatures
from campaigns.i18n import translate
from campaigns.names import natural
from rulesets.kingdom.bestiary.creature import Creature

USUAL_MOUNTS = (
    "axe-beak bison boar camel dire-bat dire-bear dire-boar dire-lion dire-tiger dire-wolf elephant elk giant-eagle "
    "giant-gecko giant-owl giant-spider goblin-dog griffon hippocampus hippogriff horse manticore mastodon nightmare "
    "pegasus pony rhinoceros riding-dog roc triceratops unicorn winter-wolf wolf worg wyvern"
)


@cache
def _usual() -> dict[str, Creature]:
    return {key: creatures()[key] for key in USUAL_MOUNTS.split()}


class MountField(forms.ChoiceField):
    """It offers the usual mounts, and the creature that was `asked` for. Its value is a `Creature`, or None."""

    def __init__(self, asked: str = "") -> None:
        offered = _usual() | ({asked: creatures()[asked]} if asked in creatures() else {})
        names = (
            (key, _("%(name)s (CR %(cr)s)") % {"name": translate(each.one), "cr": each.cr})
            for key, each in offered.items()
        )
        listed = [("", _("On foot")), *sorted(names, key=lambda each: natural(each[1]))]
        super().__init__(label=_("Mounts"), choices=listed, initial=asked, required=False)

    def clean(self, value: Any) -> Creature | None:
        return creatures().get(super().clean(value))
