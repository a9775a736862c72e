"""What is said of a game that breaks the contract, wherever it is being played."""

NO_LEGAL_MOVE = "there is no legal move, but the game is not over"
NO_SUCH_SEAT = "the next decision belongs to a seat that does not exist"
NO_SUCH_WINNER = "the game was won by a seat that does not exist"
ENDLESS_TURN = "one turn has gone on for 100,000 moves: is `end_turn` or `begin_turn` never called?"
ILLEGAL_MOVE = "a strategy chose a move that is not legal"
UNNAMED_KIND = "a legal move is of a kind that the game's `moves` does not name"
