"""Campaigns, their members and kingdoms, and what all other apps build on: access, the chronicle and jobs."""
