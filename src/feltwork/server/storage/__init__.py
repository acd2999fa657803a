"""The database: its schema, its transactions, and the news that passes between server processes."""
