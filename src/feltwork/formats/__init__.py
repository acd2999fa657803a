"""Files that Feltwork reads and writes: card sheets, game records and the notations of other programs."""
