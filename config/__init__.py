"""Settings, URLs, the server and the `banneret` command."""
