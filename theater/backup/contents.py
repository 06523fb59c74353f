"""What a backup holds. Models are found in Django's registry, so a new model is included unless it is listed here."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any, cast

from django.apps import apps
from django.db import models

from campaigns.models import Campaign, Job, User

KIND = "banneret-campaign"
FORMAT = 1
Model = type[models.Model]

LEFT_OUT = {
    "campaigns.user",
    "campaigns.link",
    "campaigns.ownerlink",
    "campaigns.attempt",
    "battles.oddsjob",
    "theater.channel",
    "theater.post",
}
"""The models that are not backed up: accounts and secrets, which belong to a site, and odds, which are a cache."""
UNWRITTEN = {
    "campaigns.membership": {"user"},
    "campaigns.job": {"attempt", "due", "error", "state"},
    "campaigns.passage": {"kinds"},
    "battles.battle": {"deadline"},
    "battles.step": {"stamp"},
    "theater.schedule": {"due"},
}
"""The fields that are not written, beside ids.

A restored campaign's clocks are stopped, so that an old file sets nothing off. A passage's kinds are worked out.
"""


def label(model: Model) -> str:
    return model._meta.label_lower


def target(link: "models.ForeignKey[Any, Any]") -> Model:
    return cast("Model", link.related_model)


def links(model: Model) -> list["models.ForeignKey[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if isinstance(field, models.ForeignKey)]


def path_to_campaign(model: Model) -> str | None:
    """Return the lookup that leads from this model to its campaign, or None if it has none."""
    if model is Campaign:
        return "pk"
    direct = [link.name for link in links(model) if link.related_model is Campaign]
    required = (link for link in links(model) if not link.null and link.related_model is not model)
    through = (f"{link.name}__{path}" for link in required if (path := path_to_campaign(target(link))))
    return direct[0] if direct else next(through, None)


@cache
def backed_up() -> list[Model]:
    """List the models of a backup, each after the models that it points to."""
    found = [
        model
        for model in apps.get_models()
        if not model._meta.proxy and label(model) not in LEFT_OUT and path_to_campaign(model)
    ]
    needs = {
        model: [
            target(link) for link in links(model) if link.related_model in found and link.related_model is not model
        ]
        for model in found
    }
    # A user is written as their membership.
    members = apps.get_model("campaigns.membership")
    for model in found:
        if model is not members and any(link.related_model is User for link in links(model)):
            needs[model].append(members)
    return list(TopologicalSorter(needs).static_order())


def written_fields(model: Model) -> list["models.Field[Any, Any]"]:
    unwritten = {"id", "campaign", *UNWRITTEN.get(label(model), ())}
    return [field for field in model._meta.concrete_fields if field.name not in unwritten]


def rows_of(model: Model, campaign: Campaign) -> "models.QuerySet[Any]":
    rows = model._base_manager.filter(**{str(path_to_campaign(model)): campaign.pk}).order_by("pk")
    if model is Job:
        return rows.filter(state__in=[*Job.UNFINISHED, Job.State.FAILED]).exclude(subject_model__in=LEFT_OUT)
    return rows
