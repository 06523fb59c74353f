"""Safe writes, a full disk, and commands that read files."""
