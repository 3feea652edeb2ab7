"""What a teacher sees of pupils' work: the live board, marking, the gradebook and reports."""
