"""Training the sound player's weights by self-play. docs/sound.md gives the method."""
