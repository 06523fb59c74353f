"""Posting to the table's Discord channels: what is posted, its delivery, and the GM's settings."""
