from typing import Any

import msgspec

from campaigns.cache import LruCache
from rulesets.core.interface import Answers, Objection, Ruleset
from rulesets.core.text import Refusal, Text
from rulesets.core.visibility import Viewer


class Snapshot:
    """A state, and what is worked out from it once for everyone who looks at it."""

    def __init__(self, rules: Ruleset[Any, Any], state: Any) -> None:
        self._rules = rules
        self.state = state
        self.pending = rules.pending(state)
        self._views: LruCache[tuple[Any, Text]] = LruCache(16)

    def view(self, viewer: Viewer, answers: Answers | None) -> tuple[Any, Text]:
        """Return the viewer's view with these orders taken as given, and the reason if they would be refused."""
        known = viewer.knowledge
        return self._views.get((known, msgspec.msgpack.encode(answers)), lambda: self._view(known, answers))

    def _view(self, viewer: Viewer, answers: Answers | None) -> tuple[Any, Text]:
        rules = self._rules
        state = self.state
        try:
            shown = state if answers is None else rules.rehearse(state, rules.command_by(state, answers, viewer))
            return rules.view(shown, viewer), ""
        except Refusal as refusal:
            return rules.view(refusal.state if isinstance(refusal, Objection) else state, viewer), refusal.reason
