from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from campaigns.web.date_fields import DatedForm
from theater.models import Appointment, Map


class AppointmentForm(DatedForm[Appointment]):
    days_ahead = 1

    class Meta:
        model = Appointment
        fields = ["note", "army", "place"]
        help_texts = {"place": _("Such as F7. On the day, one press puts the army there.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._offer_armies()
        self.map = Map.of(self.campaign)
        if not self.map:
            del self.fields["place"]

    def _offer_armies(self) -> None:
        field: Any = self.fields["army"]
        names = Army.distinct_names(self.campaign)
        field.queryset = Army.current(self.campaign).filter(Q(status__in=Army.STANDING) | Q(pk=self.instance.army_id))
        field.label_from_instance = lambda army: names[army.key]
        field.empty_label = _("None: only a note")

    def complete(self) -> None:
        appointment = self.instance
        super().complete()
        if not self.map:
            appointment.place = ""
        elif appointment.place:
            appointment.place = self.map.hex_map.find(appointment.place, "place").label
