"""From a file's bytes to the characters that are compared. `reading` is the way in."""
