"""Who holds each role. A leader is one of the side's commanders, whether or not they lead an army."""
