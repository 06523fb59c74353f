"""Armies as other people write them: stat blocks, spreadsheets and Foundry's export. None of it needs a database."""
