"""The studio: a designer's workbench in the browser, on one game's folder."""
