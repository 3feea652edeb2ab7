"""The generators: puzzles, dailies, chains, clue ladders and spelling ladders."""
