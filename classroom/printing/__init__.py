"""Worksheets, answer keys and sign-in cards, as pages and PDFs."""
