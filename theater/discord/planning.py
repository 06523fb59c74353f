"""Bringing a channel's posts in line with the campaign: new ones, changed ones, and those that were undone."""

from django.utils import translation

from campaigns.fog import Fog
from theater.discord import sources, topics
from theater.models import Channel, Post
from theater.story.audience import Audience


def plan(channel: Channel) -> None:
    """Set the text that each post should have. Nothing is sent, and the campaign is not locked."""
    posts = {(post.topic, post.source): post for post in channel.posts.all()}
    by_hand = [post for post in posts.values() if post.is_by_hand and post.text]
    standing = sources.standing_stamps(channel.campaign, {post.stamp for post in by_hand})
    for post in by_hand:
        if post.stamp not in standing:
            _rewrite(post, "", "")

    audience = Audience.of_players(Fog(channel.campaign), channel.side)
    with translation.override(channel.language):
        for name, topic in topics.TOPICS.items():
            left = {source: post for (of, source), post in posts.items() if of == name}
            if name in channel.topics or any(post.text for post in left.values()):
                for story in topic.stories(audience):
                    _tell(channel, name, story, left.pop(story.source, None))
                for post in left.values():
                    if post.text and not post.is_by_hand:
                        _rewrite(post, "", "")


def _tell(channel: Channel, topic: str, story: topics.Story, post: Post | None) -> None:
    """Post a story if it is news, or keep its post up to date. A text by hand is left as the GM wrote it."""
    is_news = topic in channel.topics and story.mark is not None and story.mark > channel.topics[topic]
    if not post:
        if is_news:
            text = story.write()
            Post.objects.get_or_create(
                channel=channel, topic=topic, source=story.source, defaults={"stamp": story.stamp, "text": text}
            )
    elif not post.is_by_hand and story.stamp not in ("", post.stamp) and (post.text or is_news):
        _rewrite(post, story.write(), story.stamp)


def _rewrite(post: Post, text: str, stamp: str) -> None:
    # The GM may have sent a text by hand since the post was read.
    unchanged = Post.objects.filter(pk=post.pk, text=post.text, stamp=post.stamp)
    if unchanged.update(text=text, stamp=stamp, is_by_hand=False, problem=""):
        post.text = text
        post.stamp = stamp
        post.is_by_hand = False
