"""A test client that fills in forms as a browser would, so that a field missing from a template fails a test."""

import html
import re
from html.parser import HTMLParser

from bs4 import BeautifulSoup
from django.test import Client


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._select, self._textarea = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({})
        name = given.get("name")
        if name and self.forms and tag in ("input", "select", "textarea"):
            values = self.forms[-1].setdefault(name, [])
            if tag == "select":
                values.append(None)
                self._select = values
            elif tag == "textarea":
                self._textarea = values
            elif given.get("type") not in ("checkbox", "radio", "submit"):
                values.append(given.get("value") or "")
            elif "checked" in given:
                values.append(given.get("value", "on"))
        if tag == "option" and self._select and (self._select[-1] is None or "selected" in given):
            self._select[-1] = given["value"]

    def handle_endtag(self, tag):
        self._select = None if tag == "select" else self._select
        self._textarea = None if tag == "textarea" else self._textarea

    def handle_data(self, data):
        if self._textarea is not None:
            self._textarea.append(data.removeprefix("\n"))


def text(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link(response, name):
    """Return the address of the page's first link whose label, or else whose text, starts with this name."""
    links = BeautifulSoup(response.text, "html.parser").select("a[href]")
    return next(each["href"] for each in links if each.get("aria-label", " ".join(each.text.split())).startswith(name))


def filled(response, changes):
    """The page's largest form that has these fields, with them changed."""
    forms = [form for form in _Forms(response.text).forms if changes.keys() <= form.keys()]
    assert forms, f"No form has all of {list(changes)}"
    form = max(reversed(forms), key=len)
    return {name: [each for each in values if each is not None] for name, values in form.items()} | changes


class Visitor(Client):
    def __init__(self, user=None):
        super().__init__()
        if user:
            self.force_login(user)

    def read(self, url):
        response = self.get(url)
        assert response.status_code == 200
        return text(response)

    def submit(self, url, changes=None, /, **fields):
        return self.post(url, filled(self.get(url), (changes or {}) | fields), follow=True)

    def press(self, url, record, **fields):
        """A button that acts on a record, as it now stands."""
        record.refresh_from_db()
        return self.post(url, {"seen_version": record.version, **fields}, follow=True)
