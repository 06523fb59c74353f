"""Markup for wikis, chats and forums, with escaping so that a name is never read as markup."""

import re
from collections.abc import Iterable

INVISIBLE = "\N{ZERO WIDTH SPACE}"


class Markup:
    """Plain text. `lines` and `items` take text that is already marked up; the other methods escape theirs."""

    name = "Text"
    extension = "txt"

    def escape(self, text: str) -> str:
        return " ".join(text.splitlines())

    def bold(self, text: str) -> str:
        return self.escape(text)

    def italic(self, text: str) -> str:
        return self.escape(text)

    def title(self, text: str) -> str:
        return self.bold(text)

    def heading(self, text: str) -> str:
        return self.bold(text)

    def lines(self, lines: Iterable[str]) -> str:
        return "\n".join(lines)

    def items(self, lines: Iterable[str]) -> str:
        return "\n".join(f"- {line}" for line in lines)


class Markdown(Markup):
    name = "Markdown"
    extension = "md"

    def escape(self, text: str) -> str:
        inline = re.sub(r"[\\`*_\[\]<>|~#&!]", r"\\\g<0>", super().escape(text))
        return re.sub(r"^(\d*)([-+.)])(?= )", r"\1\\\2", inline)

    def bold(self, text: str) -> str:
        return f"**{self.escape(text)}**"

    def italic(self, text: str) -> str:
        return f"*{self.escape(text)}*"

    def title(self, text: str) -> str:
        return f"# {self.escape(text)}"

    def heading(self, text: str) -> str:
        return f"## {self.escape(text)}"

    def lines(self, lines: Iterable[str]) -> str:
        return "  \n".join(lines)


class Discord(Markdown):
    name = "Discord"

    def escape(self, text: str) -> str:
        # A backslash stops neither @everyone nor a link, and a recap may be pasted into a chat by hand.
        return super().escape(text).replace("@", f"@{INVISIBLE}").replace("://", f":{INVISIBLE}//")


class BBCode(Markup):
    name = "BBCode"
    extension = "txt"

    def escape(self, text: str) -> str:
        # Forums share no way to escape a bracket, but none reads a tag through a zero-width space.
        return super().escape(text).replace("[", f"[{INVISIBLE}")

    def bold(self, text: str) -> str:
        return f"[b]{self.escape(text)}[/b]"

    def title(self, text: str) -> str:
        return f"[u]{self.bold(text)}[/u]"

    def items(self, lines: Iterable[str]) -> str:
        return "\n".join(["[list]", *(f"[*]{line}" for line in lines), "[/list]"])


MARKUPS = {"text": Markup(), "markdown": Markdown(), "bbcode": BBCode()}
DISCORD = Discord()
