"""People: who is asking, their accounts, their ratings and their notices."""
