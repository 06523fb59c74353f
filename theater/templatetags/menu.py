from typing import Any

from django import template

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
