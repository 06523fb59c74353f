from typing import Any

from armies.bestiary import services
from armies.bestiary.fields import MountField
from armies.models import Army
from armies.raising.forms import NewArmyForm
from campaigns.i18n import translate
from rulesets.kingdom.bestiary.soldiers import Soldiers


class SoldiersForm(NewArmyForm):
    """The form for raising an army from the bestiary."""

    def __init__(self, *args: Any, soldiers: Soldiers, mount: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.soldiers = soldiers
        self.fields["name"].widget.attrs["placeholder"] = translate(soldiers.name)
        self.fields["mount"] = MountField(mount)
        self.fields["bought"].initial = False

    def build(self, chosen: Army, name: str) -> Army:
        return services.army_of(self.soldiers, chosen.faction, chosen.size, self.cleaned_data["mount"], name)
