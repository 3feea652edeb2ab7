"""Free play: the daily ladder, practice games and the word tools."""
