from django.db import models

from armies.models import Fighter


class Team(Fighter):
    grip = models.PositiveIntegerField(default=2)

    kind = "teams"
    ruleset = "tug"

    @property
    def summary(self):
        return f"Grip {self.grip}"
