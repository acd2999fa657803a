"""Rules as things on the table: methods and entities that fire, and that answer one another."""
