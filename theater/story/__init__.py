"""The campaign's story: recaps, the journal, and the history of the war."""
