from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's `makemessages`, extended to find the messages of `rulesets.core.text`."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=phrase", "--keyword=plural:1,2"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
