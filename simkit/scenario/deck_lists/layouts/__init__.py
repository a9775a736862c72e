"""Second stage: the cards and counts are found in the rows. `tables.read_rows` chooses the layout."""
