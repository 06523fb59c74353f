"""An army outside any battle: what it is made of, and the figures on its sheet."""
