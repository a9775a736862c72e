"""The sizes that every game's state can hold. Kernels rely on them, so they are checked beforehand."""

USUAL_CARDS = 1_000  # in play, unless a game asks for more
MAX_CARDS = 5_000
MAX_KINDS = 1_000  # of card, from a sheet. A move's detail can number this many
MAX_COPIES = 250
MAX_GAMES = 10**12
MAX_SEED = 2**63 - 1
MAX_SEATS = 30  # the winners are stored as the bits of one 32-bit number
MAX_MOVE_KINDS = 1_024
MAX_LEGAL_MOVES = 4_096
MAX_TURNS = 100_000
MAX_ROUNDS = 10_000  # with MAX_TURNS, this keeps `turns` within 32 bits
MAX_MOVES_A_TURN = 100_000
MAX_OPTION = 1_000_000
MAX_CHAINED_STEPS = 10_000  # of effects that set each other off
MAX_NESTED_EFFECTS = 32
MAX_BANS = 8  # cards that one player may be banned from gaining
