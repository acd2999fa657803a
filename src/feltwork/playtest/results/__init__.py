"""A playtest's results on disk: its games in Parquet, its report, and all that is needed to resume it."""
