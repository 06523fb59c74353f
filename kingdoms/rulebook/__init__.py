"""The buildings, improvements and events that a campaign plays with, and the form that edits one."""
