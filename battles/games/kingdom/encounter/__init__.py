"""The encounter builder: the party against any enemy, with its odds, until it becomes a prepared battle."""
