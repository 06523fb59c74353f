from typing import Any

from django import template
from django.utils.translation import get_language

from theater.manual import topics
from theater.menu import sections

register = template.Library()


@register.simple_tag(takes_context=True)
def campaign_menu(context: template.Context) -> dict[str, Any]:
    """Return the campaign's menu, with the present section, and its tabs if this page is one of several."""
    home = context["campaign"].get_absolute_url()
    path = context["request"].path.removeprefix(home)
    every = sections(context["seat"])
    current = next((section for section in every if section.holds(path)), None)
    tabs = current.tabs if current and len(current.tabs) > 1 and path in (tab.path for tab in current.tabs) else ()
    return {"home": home, "path": path, "sections": every, "current": current, "tabs": tabs}


@register.simple_tag(takes_context=True)
def help_address(context: template.Context) -> str:
    """Return the address of the manual's part about this page."""
    match = getattr(context.get("request"), "resolver_match", None)
    battle = context.get("battle") or getattr(context.get("form"), "instance", None)
    seat = context.get("seat")
    part = topics.part_for(
        match.route if match else "", game=getattr(battle, "ruleset", ""), is_player=bool(seat and not seat.is_gm)
    )
    return topics.address(part, get_language())
