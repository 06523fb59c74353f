"""The form for writing a catalogue entry without code: which figure changes, by how much, and when."""

from typing import Any, NamedTuple, cast

from django import forms
from django.utils import translation
from django.utils.text import capfirst, slugify
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.i18n import choices, translate
from campaigns.web.forms import RecordForm
from catalogue.models import CatalogueEntry, catalogue_of
from rulesets.core.text import Bilingual, Refusal, Text, phrase
from rulesets.kingdom.catalogue.descriptions import (
    BEARERS,
    EFFECT_FIGURES,
    describe_effect,
    describe_scale,
    describe_when,
)
from rulesets.kingdom.catalogue.entries import Effect, Entry, Power
from rulesets.kingdom.glossary import Glossary, describe_clause
from rulesets.kingdom.tables import CREATURE_TYPES, TERRAINS

MOMENTS = (
    *("melee", "ranged", "first-melee", "bloodied", "mounted", "ambushing", "after-feint"),
    *("roll:fear|roll:rout", "roll:withdraw", "roll:pursue", "roll:tactic", "roll:parting"),
    *(f"has:{slug}" for slug in ("darkness", "bright-light", "fog", "rain", "snow")),
    *(f"terrain:{terrain}" for terrain in TERRAINS),
)
FOES = (
    *("enemy-mounted", "not enemy-mounted", "enemy-evil", "enemy-living", "enemy-fortified", "enemy-magical"),
    *("enemy-has:spellcasting", "enemy-has:flight", "enemy-has:siege-engines", "enemy-in-water"),
    *(f"enemy-kind:{kind}" for kind in CREATURE_TYPES),
)
USES = {
    "": (None, _("Always")),
    "round": (Power(lasts="round"), _("By order, once a battle, for one round")),
    "battle": (Power(), _("By order, once a battle, until its end")),
    "any": (Power(uses=None, lasts="round"), _("By order, in any round")),
}
PARTS = ("figure", "amount", "on", "moment", "foe")
SPARE_ROWS = 2


class EffectRow(NamedTuple):
    fields: list[forms.BoundField]
    also: str


class EntryForm(RecordForm[CatalogueEntry]):
    """Edits a catalogue entry. An effect keeps what the form has no field for, so a stock entry loses nothing."""

    class Meta:
        model = CatalogueEntry
        fields = ["kind", "name_en", "name_fr", "about_en", "about_fr", "leadership", "price", "consumption"]
        help_texts = {"about_en": _("One line. Left blank, it is written from the effects.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        row = self.instance
        self.former = row.entry if row.pk else Entry("ability", "", Bilingual(""), Bilingual(""))
        self.glossary = Glossary(catalogue_of(row.campaign))
        self.is_stock = bool(row.pk and row.stock)
        self.fields["kind"].disabled = bool(row.pk)
        self.fields["name_en"].required = False
        if row.pk and self.former.about == self._generate_about(self.former):
            self.initial["about_en"] = self.initial["about_fr"] = ""
        if self.is_stock:
            self._add_stock_fields()
        else:
            use = next((name for name, (power, _label) in USES.items() if power == self.former.power), "")
            labels = [(name, label) for name, (_power, label) in USES.items()]
            self.fields["use"] = forms.ChoiceField(label=_("It applies"), choices=labels, initial=use, required=False)
        self.effects = [*self.former.effects, *[None] * SPARE_ROWS]
        for number, effect in enumerate(self.effects):
            self._add_effect_fields(number, effect)

    def _add_stock_fields(self) -> None:
        if self.former.power and self.former.power.uses:
            self.fields["uses"] = forms.IntegerField(
                label=_("Uses in a battle"), min_value=1, max_value=99, initial=self.former.power.uses
            )
        if self.instance.edited:
            self.fields["reset"] = forms.BooleanField(label=_("Go back to the stock entry"), required=False)

    def _clauses(self, offered: tuple[str, ...], effect: Effect | None) -> dict[str, Any]:
        listed = [(clause, translate(describe_clause(self.glossary, clause))) for clause in offered]
        return {"choices": [("", "—"), *listed], "initial": _among(effect, offered), "required": False}

    @property
    def _moments(self) -> tuple[str, ...]:
        return ("used", *MOMENTS) if self.is_stock and self.former.power else MOMENTS

    def _add_effect_fields(self, number: int, effect: Effect | None) -> None:
        figures = [("", _("no effect")), *choices(EFFECT_FIGURES)]
        bearers = {on: words for on, words in BEARERS.items() if on != "ally" or (effect and effect.on == on)}
        fields = (
            forms.ChoiceField(label=_("Stat"), choices=figures, required=False, initial=effect and effect.figure),
            forms.IntegerField(
                label=_("Amount"),
                min_value=-100,
                max_value=100,
                required=False,
                initial=effect and effect.amount,
                disabled=bool(effect and effect.die),
            ),
            forms.ChoiceField(
                label=_("For"), choices=choices(bearers), required=False, initial=effect.on if effect else "self"
            ),
            forms.ChoiceField(label=_("When"), **self._clauses(self._moments, effect)),
            forms.ChoiceField(label=_("Against"), **self._clauses(FOES, effect)),
        )
        self.fields.update({f"effect{number}_{part}": field for part, field in zip(PARTS, fields, strict=True)})

    def history_label(self, field: forms.BoundField) -> str:
        number = field.name.partition("_")[0].removeprefix("effect")
        return f"{field.label} ({int(number) + 1})" if number.isdigit() else str(field.label)

    def _unshown(self, effect: Effect) -> tuple[str, ...]:
        """Return the effect's conditions that the form has no field for."""
        shown = (_among(effect, self._moments), _among(effect, FOES), "" if self.is_stock else "used")
        return tuple(clause for clause in effect.when if clause not in shown)

    @property
    def effect_rows(self) -> list[EffectRow]:
        rows = []
        for number, effect in enumerate(self.effects):
            also: list[Text] = []
            if effect:
                if effect.die:
                    also.append(f"1d{effect.die}")
                also += describe_scale(effect)
                also += describe_when(self.glossary, self.former, self._unshown(effect))
            rows.append(EffectRow([self[f"effect{number}_{part}"] for part in PARTS], translate(tuple(also))))
        return rows

    def _effect(self, number: int, former: Effect | None) -> Effect | None:
        figure, amount, on, moment, foe = (self.cleaned_data[f"effect{number}_{part}"] for part in PARTS)
        if not figure:
            if amount and not former:
                raise Refusal(phrase("Choose the stat that this amount changes."), f"effect{number}_figure")
            return None
        if not amount:
            raise Refusal(phrase("Say by how much the stat changes."), f"effect{number}_amount")
        used = "used" if self.cleaned_data.get("use") else ""
        when = tuple(filter(None, (*(self._unshown(former) if former else ()), used, moment, foe)))
        if former and set(when) == set(former.when):
            when = former.when
        return replace(former or Effect(figure, amount), figure=figure, amount=amount, on=on or "self", when=when)

    def _generate_about(self, entry: Entry) -> Bilingual:
        """Write the entry's explanation from its effects, in both languages."""
        texts = []
        for language in ("en", "fr"):
            with translation.override(language):
                lines = [
                    f"{capfirst(translate(describe_effect(self.glossary, entry, effect)))}." for effect in entry.effects
                ]
                uses = [f"{label}." for power, label in USES.values() if power and power == entry.power]
                texts.append(" ".join([*uses, *lines])[:400])
        return Bilingual(*texts)

    def complete(self) -> None:
        row = self.instance
        cleaned = self.cleaned_data
        row.name_en = row.name_en or row.name_fr
        if not row.name_en:
            raise Refusal(phrase("An entry needs a name."), "name_en")
        if not row.pk:
            row.slug = self._free_slug(row)
        effects = tuple(filter(None, (self._effect(number, former) for number, former in enumerate(self.effects))))
        power = self.former.power if self.is_stock else USES[cleaned["use"]][0]
        if power and "uses" in cleaned:
            power = replace(power, uses=cleaned["uses"])
        entry = replace(row.entry, effects=effects, power=power)
        row.entry = cast("Entry", row.stock) if cleaned.get("reset") else replace(entry, about=self._about(entry))
        row.edited = row.entry != row.stock

    def _about(self, entry: Entry) -> Bilingual:
        """Return the explanation to store, writing a blank one from the effects.

        Raise a Refusal if the effects were edited but a typed explanation was not.
        """
        typed = entry.about
        former = self.former
        if not (entry.effects or entry.hooks or typed.en or typed.fr or self.is_stock):
            raise Refusal(phrase("Give it an effect, or at least an explanation."), "effect0_figure")
        if (entry.effects, entry.power) != (former.effects, former.power):
            for field, text, was in (("about_en", typed.en, former.about.en), ("about_fr", typed.fr, former.about.fr)):
                if text and text == was:
                    raise Refusal(
                        phrase(
                            "The effects have changed. Change both explanations, or blank them to have them rewritten."
                        ),
                        field,
                    )
        generated = self._generate_about(entry)
        return Bilingual(typed.en or generated.en or typed.fr, typed.fr or generated.fr)

    def _free_slug(self, row: CatalogueEntry) -> str:
        slug = slugify(row.name_en.replace("_", " "))[:50].strip("-") or row.key
        if f"{row.kind}:{slug}" in self.glossary.catalogue.by_key:
            raise Refusal(
                phrase("There is already an entry of this kind called “{slug}”. Choose another name.", slug=slug),
                "name_en",
            )
        return slug


def _among(effect: Effect | None, offered: tuple[str, ...]) -> str:
    """Return the first of the effect's conditions that is among those offered, or an empty string."""
    return next((clause for clause in (effect.when if effect else ()) if clause in offered), "")
