"""Pupils' answers: judging each word, keeping the log, and the pages that pupils work on."""
