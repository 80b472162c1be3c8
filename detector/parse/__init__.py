"""From the bytes of a file to its tokens, as written and in canonical form."""
