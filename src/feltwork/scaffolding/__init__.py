"""`feltwork new`: a folder with a working game in it, ready to be edited."""
