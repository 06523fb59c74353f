"""Forms, lists and request handling that the pages of all apps share."""
