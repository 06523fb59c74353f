from django.db import models

from campaigns.models.campaign import Campaign, new_key


class StoredPicture(models.Model):
    """An uploaded picture. It is too large for the chronicle, so replacing it cannot be undone."""

    stamp = models.SlugField(max_length=10, default=new_key)
    content = models.TextField()
    """The picture as WebP, in base 64, so that a backup holds it like any other field."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.stamp


class Portrait(StoredPicture):
    """The picture of an army or a commander."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    subject = models.SlugField(max_length=80)
    """The key of the army or the commander."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "subject"], name="one_portrait")]
