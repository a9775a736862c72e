"""Charts, drawn with matplotlib. A study keeps its own charts in its folder."""
