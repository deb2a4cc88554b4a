"""What keeps the book true. `page.py` checks the text of one page against its outputs."""
