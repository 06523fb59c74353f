from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Also finds the rules' `phrase`, in modules where `_` is Django's."""

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=phrase"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
