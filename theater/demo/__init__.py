"""Campaigns to try the app on, named in the user's language."""

from theater.demo.divisions import create as create_divisions
from theater.demo.kingdom import create

__all__ = ["create", "create_divisions"]
