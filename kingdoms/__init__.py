"""A side's books: its treasury, its ledger and its settlements."""
